import { type ComponentChildren, createContext } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import { ApiError } from '../api/api-error.ts';
import { Notice } from './notice.tsx';

interface Refusal {
  /** What the API said against each field that the form has. */
  placed: [path: string, sentences: string[]][];
  /** Whatever else went wrong. */
  rest?: string;
}

const RefusalContext = createContext<Refusal>({ placed: [] });

/** `scope.in_scope.3` is a part of `scope.in_scope`. */
const isPartOf = (path: string, name: string) => path === name || path.startsWith(`${name}.`);

function refusalOf(error: Error | undefined, form: HTMLFormElement | null): Refusal {
  const names = [...(form?.elements ?? [])].flatMap((control) => control.getAttribute('name') ?? []);
  const complaints = error instanceof ApiError ? Object.entries(error.fields) : [];
  const placed = complaints.filter(([path]) => names.some((name) => isPartOf(path, name)));
  if (placed.length === 0) return { placed, rest: error?.message };
  const others = complaints.filter((complaint) => !placed.includes(complaint));
  return { placed, rest: others.flatMap(([, sentences]) => sentences).join(' ') };
}

interface Props {
  onSubmit(): void;
  /** Shown by the fields that it names, and otherwise by the form's `FormError`. */
  error?: Error;
  children: ComponentChildren;
}

export function Form({ onSubmit, error, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const refusal = refusalOf(error, form.current);

  useEffect(() => {
    const controls = [...(form.current?.querySelectorAll<HTMLInputElement>('[name]') ?? [])];
    controls.find(({ name }) => refusal.placed.some(([path]) => isPartOf(path, name)))?.focus();
  }, [error]);

  function submit(event: Event) {
    event.preventDefault();
    // A dialog's form may lie within a page's.
    event.stopPropagation();
    onSubmit();
  }

  return (
    <form ref={form} class="stack" onSubmit={submit}>
      <RefusalContext.Provider value={refusal}>{children}</RefusalContext.Provider>
    </form>
  );
}

export function FormError() {
  const { rest } = useContext(RefusalContext);
  return rest ? <Notice tone="bad">{rest}</Notice> : null;
}

/** What the API said against a field, with its label in place of the API's name for it. */
export function useComplaint(name: string | undefined, label: string): string | undefined {
  const complaint = useContext(RefusalContext).placed.find(([path]) => name && isPartOf(path, name));
  if (!complaint) return undefined;
  const [path, sentences] = complaint;
  const index = /\.(\d+)(\.|$)/.exec(path)?.[1];
  const subject = index ? `${label}: entry ${Number(index) + 1}` : label;
  return sentences.join(' ').replaceAll(`The ${path} field`, subject);
}
