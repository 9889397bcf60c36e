import { PageHeader } from '../../ui/page-header.tsx';
import { KeyList } from './key-list.tsx';

export function KeysPage() {
  return (
    <>
      <PageHeader
        title="API keys"
        detail={
          <p>
            A key lets a script do whatever you can. The <a href="/docs">API reference</a> lists every route.
          </p>
        }
      />
      <KeyList />
    </>
  );
}
