import { links } from '../../links.ts';
import { AccountHeader } from './account-header.tsx';
import { KeyList } from './key-list.tsx';

export function KeysPage() {
  return (
    <>
      <AccountHeader current={links.keys}>
        A key lets a script do whatever you can. The <a href="/docs">API reference</a> lists every route.
      </AccountHeader>
      <KeyList />
    </>
  );
}
