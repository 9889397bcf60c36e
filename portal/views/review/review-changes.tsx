import { call } from '../../api/call.ts';
import type { Finding, Item } from '../../api/types.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatList, formatMoment } from '../../text/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Changes, useCategories } from '../history/changes.tsx';
import { sinceRequest } from './since-request.ts';

interface Props {
  finding: Finding;
  etag: string | undefined;
  evidence: Item<'listEvidence'>[];
}

/** Shows nothing if nothing has changed since the request. */
export function ReviewChanges({ finding, etag, evidence }: Props) {
  const load = useLoad((signal) => call('getFindingHistory', { path: { finding_uuid: finding.uuid }, signal }), [etag]);
  const categories = useCategories();
  if (load.error) return <Loaded load={load}>{() => null}</Loaded>;

  const found = sinceRequest(load.value?.data ?? []);
  if (!found) return null;
  const added = evidence.filter(({ created_at }) => created_at > found.since).map(({ filename }) => filename);
  if (added.length === 0 && Object.keys(found.changes).length === 0) return null;

  return (
    <section class="card stack" aria-label="Changes since the request">
      <h2>Changed since the request of {formatMoment(found.since)}</h2>
      <Changes changes={found.changes} known={{ categories }} />
      {added.length > 0 && <p class="muted">New evidence: {formatList(added)}.</p>}
    </section>
  );
}
