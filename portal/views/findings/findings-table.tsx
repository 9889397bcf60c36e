import type { Sort } from '../../../shared/domain/finding-sort.ts';
import type { FindingItem, Project } from '../../api/types.ts';
import { changeQuery } from '../../state/address.ts';
import { Checkbox } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { FindingRow } from './finding-row.tsx';
import { useKeptPlace } from './list-place.ts';
import type { Selection } from './use-selection.ts';

interface Props {
  findings: FindingItem[];
  /** Absent in the list across projects. */
  project: Project | undefined;
  sort: string | undefined;
  pending: boolean;
  /** Absent for those who may not triage. */
  selection: Selection | undefined;
}

export function FindingsTable({ findings, project, sort, pending, selection }: Props) {
  useKeptPlace();
  return (
    <table class="findings" aria-busy={pending}>
      <thead>
        <tr>
          {selection && (
            <th class="pick">
              <Checkbox
                bare
                label="Select this page"
                value={findings.every(selection.has)}
                onChange={(selected) => selection.set(findings, selected)}
              />
            </th>
          )}
          <Sortable text="No." kind="number" first="number" sort={sort} />
          <Sortable text="Finding" kind="title" first="title" sort={sort} />
          <Sortable text="Risk" first="-risk" sort={sort} />
          <Sortable text="CVSS" kind="score" first="-cvss_score" sort={sort} />
          <th>Remediation</th>
          <Sortable text="Due" kind="due" first="due_date" sort={sort} />
          <Sortable text="Updated" kind="updated" first="-updated_at" sort={sort} />
        </tr>
      </thead>
      <tbody>
        {findings.map((finding) => (
          <FindingRow key={finding.uuid} finding={finding} project={project} selection={selection} />
        ))}
      </tbody>
    </table>
  );
}

interface SortableProps {
  text: string;
  kind?: string;
  first: Sort;
  sort: string | undefined;
}

/** One press sorts by `first`, a second turns it round, and a third goes back to the list's usual order. */
function Sortable({ text, kind, first, sort }: SortableProps) {
  const turns = [first, first.startsWith('-') ? first.slice(1) : `-${first}`];
  const turn = turns.indexOf(sort ?? '');
  const direction = sort?.startsWith('-') ? 'descending' : 'ascending';
  return (
    <th class={kind} aria-sort={turn < 0 ? undefined : direction}>
      <button type="button" onClick={() => changeQuery({ sort: turns[turn + 1] })}>
        {text}
        <Icon name={(turns[turn] ?? first).startsWith('-') ? 'down' : 'up'} />
      </button>
    </th>
  );
}
