import { RISKS } from '../../../shared/domain/levels.ts';
import { LIMITS } from '../../../shared/domain/limits.ts';
import { call } from '../../api/call.ts';
import type { FindingItem, Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useAction } from '../../state/use-action.ts';
import { useDraft } from '../../state/use-draft.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { formatCount } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { toast } from '../../ui/toast.tsx';
import { arranged, movesTo } from './moves.ts';
import { OrderList } from './order-list.tsx';

const worstFirst = (a: FindingItem, b: FindingItem) =>
  RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk) || (b.cvss_score ?? 0) - (a.cvss_score ?? 0);

async function loadAll(project_uuid: string, signal: AbortSignal) {
  const request = { path: { project_uuid }, signal };
  const [project, { total }] = await Promise.all([
    call('getProject', request),
    call('listProjectFindings', { ...request, query: { per_page: 1 } }),
  ]);
  const all = total <= LIMITS.reorderEntries ? await call('listProjectFindings', request) : undefined;
  return { project: project.data, findings: all?.data };
}

export function OrderPage({ projectUuid }: { projectUuid: string }) {
  const load = useLoad((signal) => loadAll(projectUuid, signal), []);
  return (
    <LoadedPage load={load}>
      {({ project, findings }) => (
        <>
          <PageHeader
            title="Reorder findings"
            detail="Lists, exports and reports follow this order. Drag a finding by its handle, or use the arrow keys on it."
            trail={[
              { href: links.projects, text: 'Projects' },
              { href: links.project(project.uuid), text: project.name },
            ]}
          />
          {findings ? (
            <Order project={project} stored={findings} />
          ) : (
            <Notice tone="warning">
              The portal can reorder up to {formatCount(LIMITS.reorderEntries)} findings, and this project has more.
            </Notice>
          )}
        </>
      )}
    </LoadedPage>
  );
}

function Order({ project, stored }: { project: Project; stored: FindingItem[] }) {
  const { replaceAddress } = useNavigation();
  const draft = useDraft<string[]>(`order.${project.uuid}`, [], {
    label: `The order of ${project.name}`,
    text: (uuids) =>
      arranged(stored, uuids)
        .map(({ title }) => title)
        .join('\n'),
  });
  const findings = arranged(stored, draft.value);
  const change = (next: FindingItem[]) => draft.set(next.map(({ uuid }) => uuid));

  function leave() {
    draft.discard();
    replaceAddress(links.project(project.uuid));
  }

  const { run, busy, error } = useAction(async () => {
    const path = { project_uuid: project.uuid };
    // A colleague may have added, deleted or moved some since the page opened.
    const latest = await call('listProjectFindings', { path });
    const moves = movesTo(draft.value, latest.data);
    if (moves.length > 0) await call('reorderFindings', { path, body: { findings: moves } });
    toast('Order saved.');
    leave();
  });

  return (
    <>
      {draft.wasRestored && <Notice tone="warning">This is your unsaved order from earlier.</Notice>}
      <OrderList findings={findings} onChange={change} />
      <div class="action-bar">
        <Button kind="quiet" onClick={() => change(findings.toSorted(worstFirst))}>
          Sort by risk
        </Button>
        <ErrorNotice error={error} />
        <div class="actions end">
          <Button onClick={leave}>Cancel</Button>
          <Button kind="primary" busy={busy} disabled={!draft.isEdited} onClick={run}>
            Save order
          </Button>
        </div>
      </div>
    </>
  );
}
