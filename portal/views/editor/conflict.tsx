import { useEffect, useRef } from 'preact/hooks';
import { formatList } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Changes, useCategories } from '../history/changes.tsx';
import { useColleagues } from '../review/use-colleagues.ts';
import { type Clash, type Edit, openClashes, resolved, settle, unsettle } from './edit.ts';
import { bodyOf, labelOf, storedFieldsOf } from './form-values.ts';
import type { Side } from './merge.ts';

interface Props {
  edit: Edit;
  projectUuid: string;
  onChange(edit: Edit): void;
}

export function Conflict({ edit, projectUuid, onChange }: Props) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), []);

  return (
    <section ref={panel} class="card stack conflict" aria-label="Changes by someone else" tabIndex={-1}>
      <div class="stack tight" role="alert">
        <h2>Someone else saved this finding first</h2>
        <p>
          They changed {formatList(edit.theirFields.map(labelOf))}. Your changes are not saved yet, and the form holds
          them together with theirs. {edit.clashes.length === 0 && 'They do not overlap. '}
          {openClashes(edit).length === 0
            ? 'Save again when you are ready.'
            : 'Where you both changed the same thing, choose a version, or combine them in the form and keep yours.'}
        </p>
      </div>
      {edit.clashes.map((clash) => (
        <Dispute key={clash.field} edit={edit} clash={clash} projectUuid={projectUuid} onChange={onChange} />
      ))}
    </section>
  );
}

function Dispute({ edit, clash, projectUuid, onChange }: Props & { clash: Clash }) {
  const categories = useCategories();
  const staff = useColleagues(projectUuid).value;
  const { field, settled } = clash;
  const label = labelOf(field);
  const [theirs, mine] = [bodyOf(resolved(edit, clash, 'theirs'), [field]), bodyOf(edit.values, [field])];
  const changes = Object.fromEntries(
    storedFieldsOf(field).map((name) => [name, { from: theirs[name], to: mine[name] }]),
  );

  // The button that was pressed becomes the one to undo it, and so keeps the keyboard's focus.
  const choice = (side: Side, text: string) => (
    <Button
      label={`${settled ? 'Undo the choice' : text} for ${label}`}
      onClick={() => onChange(settled ? unsettle(edit, clash) : settle(edit, clash, side))}
    >
      {settled ? 'Undo' : text}
    </Button>
  );

  return (
    <div class="stack tight dispute">
      <div class="spread wraps">
        <h3>{label}</h3>
        <div class="actions">
          {settled && <span class="muted">{settled.side === 'mine' ? 'Keeping yours' : 'Using theirs'}</span>}
          {settled?.side !== 'theirs' && choice('mine', 'Keep mine')}
          {settled?.side !== 'mine' && choice('theirs', 'Use theirs')}
        </div>
      </div>
      {!settled && (
        <>
          <Changes bare changes={changes} known={{ categories, staff }} />
          <small class="diff-key">
            <del>Theirs</del> <ins>Yours</ins>
          </small>
        </>
      )}
    </div>
  );
}
