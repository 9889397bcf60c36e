import { call } from '../../api/call.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { FindingsList, useFindingsList } from './findings-list.tsx';

export function AllFindingsPage() {
  const list = useFindingsList(undefined, (query, signal) => call('listFindings', { query, signal }));
  return (
    <>
      <PageHeader title="Findings" detail="In every project that you can see" />
      <Loaded load={list.load}>{(page) => <FindingsList list={list} page={page} />}</Loaded>
    </>
  );
}
