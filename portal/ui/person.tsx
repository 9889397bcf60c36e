import { Avatar } from './avatar.tsx';

export function Person({ person: { name, email }, href }: { person: { name: string; email: string }; href?: string }) {
  return (
    <div class="person">
      <Avatar name={name} />
      <div>
        {href ? (
          <a class="row-link" href={href}>
            {name}
          </a>
        ) : (
          <strong>{name}</strong>
        )}
        <small>{email}</small>
      </div>
    </div>
  );
}
