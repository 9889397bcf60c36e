const NUMBERED = /^(.+)-(\d{1,9})$/s;

/** Whether it has the form that references are given in, so that its number must never be given again. */
export const isNumbered = (reference: string | null): reference is string => NUMBERED.test(reference ?? '');

/** The number after the prefix, in any case, or 0 for any other reference. */
export function numberAfter(prefix: string, reference: string | null): number {
  const [, own, number] = NUMBERED.exec(reference ?? '') ?? [];
  return own?.toLowerCase() === prefix.toLowerCase() ? Number(number) : 0;
}

export const referenceOf = (prefix: string, number: number): string => `${prefix}-${String(number).padStart(2, '0')}`;
