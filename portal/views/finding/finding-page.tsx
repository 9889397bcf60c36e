import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { go } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Badge, OverdueBadge, RiskBadge, StageMark } from '../../ui/badges.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { toast } from '../../ui/toast.tsx';
import { listOf, trailTo } from '../findings/list-place.ts';
import { Comments } from './comments.tsx';
import { EraseFinding } from './erase-finding.tsx';
import { Evidence } from './evidence.tsx';
import { FindingFacts } from './finding-facts.tsx';
import { Retests } from './retests.tsx';
import { WriteUp } from './write-up.tsx';

export function FindingPage({ uuid }: { uuid: string }) {
  const load = useLoad((signal) => call('getFinding', { path: { finding_uuid: uuid }, signal }), []);
  return (
    <LoadedPage load={load}>
      {({ data: finding }) => (
        <>
          <Header finding={finding} />
          <div class="columns">
            <article class="card sheet">
              <WriteUp finding={finding} />
              <Evidence findingUuid={uuid} />
            </article>
            <div class="stack aside">
              <FindingFacts finding={finding} />
              <Retests finding={finding} onAnswered={load.reload} />
              <EraseFinding uuid={uuid} finding={finding} />
            </div>
            <Comments finding={finding} />
          </div>
        </>
      )}
    </LoadedPage>
  );
}

function Header({ finding }: { finding: Finding }) {
  const { edits, isStaff } = useRights();
  const navigation = useNavigation();
  const { uuid, number, project } = finding;
  return (
    <PageHeader
      title={finding.title}
      tab={`Finding ${number} · ${project.name}`}
      trail={trailTo(finding)}
      detail={
        <>
          <RiskBadge risk={finding.risk} />
          {finding.status === 'draft' && <Badge>Draft, hidden from the client</Badge>}
          <OverdueBadge finding={finding} />
          <StageMark stage={finding.remediation_stage} />
          <span>Finding {number}</span>
        </>
      }
    >
      {isStaff && <LinkButton href={links.history(uuid)}>History</LinkButton>}
      {edits && finding.can_delete && (
        <ActionButton icon="trash" action={() => deleteWithUndo(finding).then(() => navigation.go(listOf(finding)))}>
          Delete
        </ActionButton>
      )}
      {edits && finding.can_update && (
        <LinkButton kind="primary" icon="edit" href={links.editFinding(uuid)}>
          Edit
        </LinkButton>
      )}
    </PageHeader>
  );
}

async function deleteWithUndo({ uuid, number }: Finding): Promise<void> {
  const path = { finding_uuid: uuid };
  await call('deleteFinding', { path });
  toast(`Finding ${number} deleted.`, {
    undo: () => call('restoreFinding', { path }).then(() => go(links.finding(uuid))),
  });
}
