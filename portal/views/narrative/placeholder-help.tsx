export function PlaceholderHelp() {
  return (
    <small>
      Outside code, <code>{'{{client.name}}'}</code>, <code>{'{{project.name}}'}</code> and{' '}
      <code>{'{{firm.name}}'}</code> are filled in for readers.
    </small>
  );
}
