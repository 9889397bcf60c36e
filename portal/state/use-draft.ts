import { useLayoutEffect, useState } from 'preact/hooks';
import { useMe } from '../session/me.ts';
import { discardDraft, draftValue, keepDraft, openDrafts } from './drafts.ts';

interface About<Value> {
  /** Names it in the list of unsaved text. By default, the tab's title. */
  label?: string;
  /** What its writer would want back. By default, every text in it that the initial value lacks. */
  text?(value: Value): string;
}

/**
 * State that outlives a reload, a wrong click and an expired session. While it holds text, closing the tab or signing
 * out asks first, and once its form is gone, every page offers the text back.
 */
export function useDraft<Value>(name: string, initial: Value, about: About<Value> = {}) {
  const userId = useMe().id;
  const id = `draft.${userId}.${name}`;
  const [found] = useState(() => draftValue<Value>(id));
  const [edited, setEdited] = useState(found);

  useLayoutEffect(() => {
    openDrafts.set([...openDrafts.get(), id]);
    return () => openDrafts.set(openDrafts.get().filter((one) => one !== id));
  }, [id]);

  // Read while the form is shown: a slow save may set the draft from another page.
  const { label = document.title.replace(/ · [^·]*$/, '') } = about;
  const link = location.hash;

  function set(value: Value) {
    keepDraft(id, value, { userId, label, link, text: about.text?.(value) ?? newTextIn(value, initial) });
    setEdited(value);
  }

  return {
    value: edited ?? initial,
    isEdited: edited !== undefined,
    wasRestored: found !== undefined && edited !== undefined,
    set,
    /** For a change that comes late, such as at the end of an upload, and must keep what was typed meanwhile. */
    update: (change: (current: Value) => Value) => set(change(draftValue<Value>(id) ?? initial)),
    discard() {
      discardDraft(id);
      setEdited(undefined);
    },
  };
}

export function newTextIn(value: unknown, initial: unknown): string {
  const known = new Set(textsIn(initial));
  return [...new Set(textsIn(value))].filter((text) => text !== '' && !known.has(text)).join('\n\n');
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}
