import { changedFields, type FormField, type FormValues, pick } from './form-values.ts';
import { merge, type Side } from './merge.ts';

export interface Stored {
  base: FormValues;
  etag: string | undefined;
}

export interface Clash {
  field: FormField;
  /** The field before either of us changed it. */
  origin: Partial<FormValues>;
  /** With what the form held until then, for an undo. */
  settled?: { side: Side; before: Partial<FormValues> };
}

/** A finding that is being edited, over the stored version that the edit rests on. */
export interface Edit extends Stored {
  values: FormValues;
  /** The changes that were sent on this version without an answer. One of them may have been stored. */
  unanswered: Partial<FormValues>[];
  /** The fields that others have saved since the edit began. */
  theirFields: FormField[];
  clashes: Clash[];
  /** The evidence that was uploaded during the edit, by id. */
  pasted: number[];
}

export function begin(stored: Stored): Edit {
  return { ...stored, values: stored.base, unanswered: [], theirFields: [], clashes: [], pasted: [] };
}

export const withPasted = (edit: Edit, id: number): Edit => ({ ...edit, pasted: [...edit.pasted, id] });

export const openClashes = ({ clashes }: Edit): Clash[] => clashes.filter(({ settled }) => !settled);

export function sending(edit: Edit): Edit {
  const changes = pick(edit.values, changedFields(edit.base, edit.values));
  const earlier = edit.unanswered.filter((other) => JSON.stringify(other) !== JSON.stringify(changes));
  return { ...edit, unanswered: [...earlier, changes] };
}

/** The version that the edit rests on, with whatever of my own unanswered changes turns out to be stored. */
function withOwnWrites({ base, unanswered }: Edit, latest: FormValues): FormValues {
  let known = base;
  for (const changes of unanswered) {
    const sent = { ...base, ...changes };
    const missing = changedFields(sent, latest);
    const arrived = changedFields(base, sent).filter((field) => !missing.includes(field));
    known = { ...known, ...pick(sent, arrived) };
  }
  return known;
}

/** Moves the edit onto a newer version. `byOthers` is false if all that is new in the form's fields came from me. */
export function rebase(edit: Edit, latest: Stored): { edit: Edit; byOthers: boolean } {
  const known = withOwnWrites(edit, latest.base);
  const theirFields = changedFields(known, latest.base);
  // A field that is still in dispute is merged from where the dispute began, so that it shows again.
  const base: FormValues = Object.assign({}, known, ...openClashes(edit).map(({ origin }) => origin));
  const { values, clashes } = merge({ base, mine: edit.values, theirs: latest.base });

  return {
    byOthers: theirFields.length > 0,
    edit: {
      ...latest,
      pasted: edit.pasted,
      values,
      unanswered: [],
      theirFields: [...new Set([...edit.theirFields, ...theirFields])],
      clashes: [
        ...edit.clashes.filter(({ field, settled }) => settled && !clashes.includes(field)),
        ...clashes.map((field) => ({ field, origin: pick(base, [field]) })),
      ],
    },
  };
}

/** The form with one side's version of the disputed parts of a field, and both our other changes to it. */
export function resolved({ base, values }: Edit, { field, origin }: Clash, side: Side): FormValues {
  const merged = merge({ base: { ...base, ...origin }, mine: values, theirs: base }, side);
  return { ...values, ...pick(merged.values, [field]) };
}

const replacing = (edit: Edit, clash: Clash) => edit.clashes.map((one) => (one.field === clash.field ? clash : one));

export function settle(edit: Edit, clash: Clash, side: Side): Edit {
  return {
    ...edit,
    values: side === 'mine' ? edit.values : resolved(edit, clash, side),
    clashes: replacing(edit, { ...clash, settled: { side, before: pick(edit.values, [clash.field]) } }),
  };
}

export function unsettle(edit: Edit, { settled, ...clash }: Clash): Edit {
  const reopened = { ...edit, clashes: replacing(edit, clash) };
  if (settled?.side !== 'theirs') return reopened;
  return { ...reopened, values: resolved({ ...edit, values: { ...edit.values, ...settled.before } }, clash, 'mine') };
}
