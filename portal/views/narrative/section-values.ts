import type { Answer } from '../../api/types.ts';

export type Narrative = Answer<'getNarrative'>['data'];
export type Section = Narrative['sections'][number];

/** `key` follows a section as it is moved, and with it a picture that is still on its way. */
export type TypedSection = Section & { body: string; key: number };

export const POSITION_LABELS = { before: 'Before the findings', after: 'After the findings' };

export const typedSections = (sections: Section[], firstKey = 0): TypedSection[] =>
  sections.map((section, index) => ({ ...section, body: section.body ?? '', key: firstKey + index }));

export function withAdded(sections: TypedSection[], added: Section[]): TypedSection[] {
  return [...sections, ...typedSections(added, Math.max(-1, ...sections.map(({ key }) => key)) + 1)];
}

export const inWords = (sections: Section[]): string =>
  sections.map(({ title, body, position }) => `${title} (${POSITION_LABELS[position]})\n\n${body}`).join('\n\n\n');

/** As a report sets them, each with the API's name for its text. */
export function inReadingOrder(sections: Section[]) {
  const named = sections.map((section, index) => ({ ...section, name: `sections.${index}.body` }));
  return ['before', 'after'].flatMap((wanted) => named.filter(({ position }) => position === wanted));
}
