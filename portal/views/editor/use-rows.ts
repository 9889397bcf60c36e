import { useLayoutEffect, useRef } from 'preact/hooks';

/** Rows of fields that can be added and removed. Each row's element has `data-row`, and their parent takes `container`. */
export function useRows<Row extends object>(rows: Row[], blank: Row, onChange: (rows: Row[]) => void) {
  const ref = useRef<HTMLFieldSetElement>(null);
  const wanted = useRef<number | undefined>(undefined);
  const elements = () => [...(ref.current?.querySelectorAll('[data-row]') ?? [])];

  function focus(index: number) {
    const control = elements()[index]?.querySelector('input') ?? ref.current?.querySelector('button');
    control?.focus();
  }

  useLayoutEffect(() => {
    if (wanted.current !== undefined) focus(wanted.current);
    wanted.current = undefined;
  });

  function change(next: Row[], focused: number) {
    wanted.current = focused;
    onChange(next);
  }

  const add = () => change([...rows, { ...blank }], rows.length);

  /** Enter goes on to the next row, as in a spreadsheet, where it would otherwise save a half-written form. */
  function onKeyDown(event: KeyboardEvent) {
    const { key, target, isComposing } = event;
    if (key !== 'Enter' || isComposing || !(target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const index = elements().findIndex((element) => element.contains(target));
    if (index < rows.length - 1) change([...rows], index + 1);
    else if (Object.values(rows[index] ?? {}).some(Boolean)) add();
  }

  return {
    container: { ref, onKeyDown },
    add,
    remove: (index: number) => change(rows.toSpliced(index, 1), Math.min(index, rows.length - 2)),
  };
}
