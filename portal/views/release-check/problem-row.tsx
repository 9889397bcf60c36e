import { FIELD_NAMES, FINDING_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Badge } from '../../ui/badges.tsx';
import { toast } from '../../ui/toast.tsx';
import { applyFix, type Problem } from './apply-fix.ts';

const KIND_LABELS: Record<Problem['kind'], string> = {
  unfinished: 'Unfinished',
  secret: 'Secret',
  other_client: 'Other client',
  out_of_scope: 'Out of scope',
  missing_picture: 'Missing picture',
  placeholder: 'Placeholder',
  altered_text: 'Altered text',
  drafts_left_out: 'Drafts',
};

const MASKING = { text: 'Mask it', done: 'Masked. Reports that are made already still show it.' };
const MARKING = { text: 'Mark as code', done: 'Marked as code.' };

/** Where a problem is, in words and as a link to its field. */
function placeOf({ kind, finding, field }: Problem, projectUuid: string, mayEditProject: boolean) {
  if (finding) {
    const name = FIELD_NAMES.find((one) => one === field);
    return {
      text: `${finding.reference ?? `#${finding.number}`} ${finding.title}`,
      part: name ? FINDING_FIELDS[name].label : 'Captions',
      href: name ? links.editFinding(finding.uuid, field) : links.finding(finding.uuid),
    };
  }
  if (kind === 'drafts_left_out')
    return { text: 'Drafts', href: links.findingsWhere({ status: 'draft' }, projectUuid) };
  if (field === 'description') {
    const href = mayEditProject ? links.editProject(projectUuid) : links.project(projectUuid, 'summary');
    return { text: 'Project', part: 'Description', href };
  }
  const [, index] = field.split('.');
  const part = index ? `Section ${Number(index) + 1}` : 'Executive summary';
  return { text: 'Narrative', part, href: links.narrative(projectUuid, field) };
}

interface Props {
  projectUuid: string;
  problem: Problem;
  /** The check is running again, and may give other edits. */
  isStale: boolean;
  onChanged(): void;
}

export function ProblemRow({ projectUuid, problem, isStale, onChanged }: Props) {
  const { edits, publishes } = useRights();
  const { kind, finding, field, message, fix } = problem;
  const { text, part, href } = placeOf(problem, projectUuid, publishes);
  const mayFix = finding || field !== 'description' ? edits : publishes;
  const remedy = kind === 'secret' ? MASKING : MARKING;
  const tone = kind === 'secret' || kind === 'other_client' ? 'bad' : 'warning';

  return (
    <li class="row problem">
      <div class="grows">
        <div class="detail">
          <Badge tone={kind === 'drafts_left_out' ? undefined : tone}>{KIND_LABELS[kind]}</Badge>
          <a href={href}>{[text, part].filter(Boolean).join(' · ')}</a>
        </div>
        <small>{message}</small>
      </div>
      {fix && mayFix && (
        <ActionButton
          label={`${remedy.text}: ${text}, ${part}`}
          disabled={isStale}
          action={() =>
            applyFix(projectUuid, problem, fix)
              .then(() => toast(remedy.done))
              .finally(onChanged)
          }
        >
          {remedy.text}
        </ActionButton>
      )}
    </li>
  );
}
