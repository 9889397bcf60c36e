import { observable } from './observable.ts';
import { stored } from './stored.ts';

/** Something typed and not yet saved. It is kept for its tab alone, since it must not outlast its writer on a shared disk. */
export interface Draft {
  userId: number;
  /** What it is, such as "Comment on finding 3". */
  label: string;
  /** The page on which it was typed. */
  link: string;
  /** The words that would be lost, for people to read. */
  text: string;
}

const index = stored<Record<string, Draft>>('sessionStorage', 'drafts');

/** By id. Only those that hold text. */
export const drafts = observable(index.read() ?? {});

/** The ids of those whose form is on the screen. */
export const openDrafts = observable<string[]>([]);

/** The forms' own values. These serve alone where the browser's storage is blocked or full. */
const values = new Map<string, unknown>();

export function draftValue<Value>(id: string): Value | undefined {
  return values.has(id) ? (values.get(id) as Value) : stored<Value>('sessionStorage', id).read();
}

export function keepDraft(id: string, value: unknown, draft: Draft): void {
  values.set(id, value);
  stored('sessionStorage', id).write(value);
  list(id, draft.text.trim() === '' ? undefined : draft);
}

export function discardDraft(id: string): void {
  values.delete(id);
  stored('sessionStorage', id).clear();
  list(id, undefined);
}

export function discardAllDrafts(): void {
  for (const id of [...values.keys(), ...Object.keys(drafts.get())]) discardDraft(id);
}

function list(id: string, draft: Draft | undefined): void {
  const { [id]: _, ...others } = drafts.get();
  drafts.set(draft ? { ...others, [id]: draft } : others);
  index.write(drafts.get());
}

addEventListener('beforeunload', (event) => {
  if (Object.keys(drafts.get()).length > 0) event.preventDefault();
});
