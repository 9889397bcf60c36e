import { useState } from 'preact/hooks';
import { hasStatus } from '../api/api-error.ts';
import { newTextIn, useDraft } from '../state/use-draft.ts';
import type { Bind } from './use-fields.ts';

export interface Version<Values> {
  values: Values;
  etag?: string;
}

interface Draft<Values> {
  mine: Partial<Values>;
  /** What each field held when it was first touched. */
  began: Partial<Values>;
  /** The last save, which may have been stored though its answer got lost. */
  sent?: Partial<Values>;
}

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

const namesIn = <Values extends object>(values: Partial<Values>) =>
  Object.keys(values).filter((name): name is keyof Values & string => name in values);

/** What `values` has in the fields that `changes` names. */
function valuesAt<Values extends object>(changes: Partial<Values>, values: Values): Partial<Values> {
  const picked: Partial<Values> = {};
  for (const name of namesIn(changes)) picked[name] = values[name];
  return picked;
}

const clashesOf = <Values extends object>({ mine, began, sent }: Draft<Values>, theirs: Values) =>
  namesIn(mine).filter((name) => ![began, mine, sent].some((known) => same(theirs[name], known?.[name])));

const CLASH = 'Nothing was saved: this was changed while you were editing. Choose which version to keep.';

export type Edits<Values extends object> = ReturnType<typeof useEdits<Values>>;

/**
 * The values of a form that fills a page. They outlive a reload. `fetchLatest` is given for a thing that exists:
 * a field that someone else has changed too is then never saved over until the user has chosen.
 */
export function useEdits<Values extends object>(
  draftName: string,
  opened: Values,
  fetchLatest?: () => Promise<Version<Values>>,
) {
  const draft = useDraft<Draft<Values>>(
    draftName,
    { mine: {}, began: {} },
    { text: ({ mine }) => newTextIn(mine, opened) },
  );
  const [stored, setStored] = useState(opened);
  const { mine, began, sent } = draft.value;
  const values = { ...stored, ...mine };

  function change(changes: Partial<Values>) {
    draft.set({ sent, mine: { ...mine, ...changes }, began: { ...valuesAt(changes, stored), ...began } });
  }

  const bind: Bind<Values> = (name) => ({
    name,
    value: values[name],
    onChange: (value) => change({ ...mine, [name]: value }),
  });

  function settle(name: keyof Values, kept: 'mine' | 'theirs') {
    const value = kept === 'mine' ? mine[name] : stored[name];
    draft.set({ sent, mine: { ...mine, [name]: value }, began: { ...began, [name]: stored[name] } });
  }

  /** `send` gets every value of a new thing, and only the changed ones of a thing that exists. */
  async function save<Result>(send: (values: Partial<Values>, ifMatch?: string) => Promise<Result>): Promise<Result> {
    const latest = await fetchLatest?.();
    if (latest) setStored(latest.values);
    if (latest && clashesOf(draft.value, latest.values).length > 0) throw new Error(CLASH);

    if (latest && draft.isEdited) draft.set({ mine, began: valuesAt(mine, latest.values), sent: mine });
    const result = await send(latest ? mine : values, latest?.etag).catch((error) => {
      throw hasStatus(error, 412) ? new Error('Someone else saved at the same moment. Save again.') : error;
    });
    draft.discard();
    return result;
  }

  const clashes = fetchLatest ? clashesOf(draft.value, stored) : [];
  return { values, stored, clashes, draft, bind, change, settle, save };
}
