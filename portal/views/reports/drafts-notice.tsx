import { call } from '../../api/call.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatCount } from '../../text/format.ts';
import { Notice } from '../../ui/notice.tsx';

/** Says what a report would lack if it were made now. */
export function DraftsNotice({ projectUuid, included }: { projectUuid: string; included: boolean }) {
  const request = { path: { project_uuid: projectUuid }, query: { per_page: 1 } };
  const { value, error } = useLoad((signal) => call('listProjectFindings', { ...request, signal }), []);
  if (error && !included) return <Notice tone="warning">Any drafts are left out.</Notice>;
  if (!value) return null;

  const { total, by_status } = value.stats;
  if (total === 0) return <Notice tone="warning">This project has no findings yet.</Notice>;
  if (included || by_status.draft === 0) return null;
  return (
    <Notice tone="warning">
      Drafts are left out
      {by_status.draft === total
        ? ', and every finding is a draft. The report would have no findings.'
        : `: ${formatCount(by_status.draft)} of the ${formatCount(total)} findings.`}
    </Notice>
  );
}
