import { call } from '../../api/call.ts';
import { useLoad } from '../../state/use-load.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Charts } from './charts.tsx';
import { hasFindings, type Scope } from './numbers.ts';

/** The overview of one client or one team, once it has something to count. */
export function ScopeCharts({ scope }: { scope: Scope }) {
  const load = useLoad((signal) => call('getDashboard', { query: scope, signal }), [scope]);
  return (
    <Loaded load={load}>
      {({ data }) => hasFindings(data.totals) && <Charts numbers={data.totals} scope={scope} />}
    </Loaded>
  );
}
