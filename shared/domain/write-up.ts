import { pick } from './collections.ts';
import type { FindingContent } from './finding.ts';
import { blanksOf, type FieldWith, fieldsWith } from './finding-fields.ts';

/** The description of a weakness: what a template holds, and what a finding copies from one. */
export type WriteUp = Pick<FindingContent, FieldWith<'inTemplates'>>;

export const WRITE_UP_FIELDS = fieldsWith('inTemplates');

export const BLANK_WRITE_UP = blanksOf(WRITE_UP_FIELDS);

/** Only the write-up, out of anything that holds one. */
export const writeUpOf = (source: WriteUp): WriteUp => pick(source, WRITE_UP_FIELDS);
