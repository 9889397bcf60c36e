import { fillNames } from '../../../shared/markdown/names.ts';
import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Finding, Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { usePictures, WritingContext } from '../../markdown/writing.ts';
import { useRights } from '../../session/me.ts';
import { go } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { useEndings } from '../../state/use-task.ts';
import { numberOf } from '../../text/format.ts';
import { useNames } from '../../text/use-names.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import {
  Badge,
  OriginBadge,
  OverdueBadge,
  RemedyMark,
  ReviewBadge,
  RiskBadge,
  StaffOnlyBadge,
} from '../../ui/badges.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { toast } from '../../ui/toast.tsx';
import { listOf, trailTo } from '../findings/list-place.ts';
import { LockNotice, useIsLocked } from '../review/lock.tsx';
import { ReviewCard } from '../review/review-card.tsx';
import { Acceptance } from './acceptance.tsx';
import { Comments } from './comments.tsx';
import { EraseFinding } from './erase-finding.tsx';
import { Evidence } from './evidence.tsx';
import { FindingFacts } from './finding-facts.tsx';
import { evidenceOf, type FindingInProject, illustratedTexts, loadFinding } from './finding-writing.ts';
import { MissingFinding } from './missing-finding.tsx';
import { Retests } from './retests.tsx';
import { SaveAsTemplate } from './save-as-template.tsx';
import { WriteUp } from './write-up.tsx';

const ReviewChanges = onDemand(async () => (await import('../review/review-changes.tsx')).ReviewChanges);

export function FindingPage({ uuid }: { uuid: string }) {
  // An upload may end the finding's approval.
  const uploads = useEndings(links.finding(uuid));
  const load = useLoad((signal) => loadFinding(uuid, signal), [uploads]);
  if (hasStatus(load.error, 404)) return <MissingFinding uuid={uuid} onRestored={load.reload} />;
  return <Loaded load={load}>{(loaded) => <Details {...loaded} onChanged={load.reload} />}</Loaded>;
}

function Details({ finding, etag, project, onChanged }: FindingInProject & { onChanged(): void }) {
  const { isStaff, edits } = useRights();
  const { uuid, review_state, internal_notes } = finding;
  const isLocked = useIsLocked(project, finding.status);
  const names = useNames(project);
  const pictures = usePictures(evidenceOf(uuid), [etag, useEndings(links.finding(uuid))]);
  const isInReview = review_state === 'requested' || review_state === 'changes_requested';

  return (
    <WritingContext.Provider value={{ names }}>
      <Header finding={finding} project={project} title={fillNames(finding.title, names)} />
      <div class="columns">
        <div class="stack">
          {isInReview && <ReviewChanges finding={finding} etag={etag} evidence={pictures.files} />}
          <article class="card sheet">
            <WritingContext.Provider value={{ names, pictures, texts: illustratedTexts(finding), finding }}>
              <WriteUp finding={finding} />
              <Evidence finding={finding} pictures={pictures} changeable={edits && !isLocked} onChanged={onChanged} />
            </WritingContext.Provider>
            {edits && isLocked && <LockNotice finding={finding} onUnlocked={onChanged} />}
          </article>
          {internal_notes && (
            <section class="card sheet stack staff-only" aria-label="Internal notes">
              <div class="spread">
                <h2>Internal notes</h2>
                <StaffOnlyBadge />
              </div>
              <Markdown text={internal_notes} />
            </section>
          )}
        </div>
        <div class="stack aside">
          {isStaff && (
            <ReviewCard finding={finding} etag={etag} isRequired={project.review_required} onChanged={onChanged} />
          )}
          <FindingFacts finding={finding} />
          <Retests finding={finding} onAnswered={onChanged} />
          <Acceptance finding={finding} onChanged={onChanged} />
          {edits && (
            <div class="actions rare">
              <SaveAsTemplate finding={finding} />
              <EraseFinding uuid={uuid} finding={finding} />
            </div>
          )}
        </div>
        <Comments finding={finding} etag={etag} />
      </div>
    </WritingContext.Provider>
  );
}

function Header({ finding, project, title }: { finding: Finding; project: Project; title: string }) {
  const { edits, isStaff } = useRights();
  const navigation = useNavigation();
  const { uuid } = finding;
  const number = numberOf(finding);
  return (
    <PageHeader
      title={title}
      tab={`Finding ${number} · ${project.name}`}
      trail={trailTo(finding)}
      detail={
        <>
          <RiskBadge risk={finding.risk} />
          {finding.status === 'draft' && <Badge>Draft, hidden from the client</Badge>}
          <ReviewBadge finding={finding} />
          <OriginBadge finding={finding} project={project} />
          <OverdueBadge finding={finding} />
          <RemedyMark finding={finding} />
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

async function deleteWithUndo(finding: Finding): Promise<void> {
  const { uuid } = finding;
  const path = { finding_uuid: uuid };
  await call('deleteFinding', { path });
  toast(`Finding ${numberOf(finding)} deleted.`, {
    undo: () => call('restoreFinding', { path }).then(() => go(links.finding(uuid))),
  });
}
