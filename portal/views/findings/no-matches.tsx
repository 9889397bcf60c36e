import { changeQuery } from '../../state/address.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { type Filters, isFiltered, NO_FILTERS } from './list-query.ts';

/** Where one filter alone finds nothing, that is news in itself. */
const NEWS: Record<string, string | undefined> = {
  'open=true': 'Nothing is open',
  'overdue=true': 'Nothing is overdue',
  'waiting_for_me=true': 'Nothing is waiting for you',
  'deleted=true': 'The bin is empty',
};

export function NoMatches({ filters }: { filters: Filters }) {
  if (!isFiltered(filters)) return <Empty icon="search" title="No findings yet" />;
  const news = NEWS[String(new URLSearchParams(filters))];
  return (
    <Empty icon={news ? 'check' : 'search'} title={news ?? 'No finding matches'}>
      <Button onClick={() => changeQuery(NO_FILTERS)}>Show all findings</Button>
    </Empty>
  );
}
