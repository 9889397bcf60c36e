import * as z from 'zod';
import type { Field } from '../../../shared/csv/columns.ts';
import type { BadCell } from '../csv/faults.ts';

/** One template of another tool, in our words. */
export interface Entry {
  fields: Partial<Record<Field, string | BadCell>>;
  severity?: string;
  /** Those that are the name of a category become one. */
  labels: string[];
  /** Whatever has no field here. */
  extras: Record<string, unknown>;
  isInOtherLanguage: boolean;
  hasImages: boolean;
}

export interface Library {
  name: string;
  recognises(template: Record<string, unknown>): boolean;
  /** Throws a `ZodError` for a template of the wrong shape. */
  read(template: unknown, language: string): Entry;
}

/** YAML makes a number of `title: 404`, and a null of nothing. */
export const text = z
  .union([z.string(), z.number(), z.null()], 'must be text')
  .optional()
  .transform((value) => String(value ?? ''));

export const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item, 'must be a list')
    .nullish()
    .transform((items) => items ?? []);

export const isFilled = (value: unknown): boolean =>
  Array.isArray(value) ? value.length > 0 : (value ?? '') !== '' && !(typeof value === 'string' && value.trim() === '');

export const filledOf = (record: object) =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => isFilled(value)));

const baseOf = (language: string) => language.toLowerCase().split(/[-_]/)[0];

/** The translation in the language itself, or else in a variety of it: `en-US` is `en`. */
export function inLanguage<Translation extends { language: string }>(translations: Translation[], language: string) {
  return (
    translations.find((one) => one.language.toLowerCase() === language.toLowerCase()) ??
    translations.find((one) => baseOf(one.language) === baseOf(language))
  );
}

/** These tools write `n/a`, or only the version, where there is no vector. */
export const vectorAmong = (...texts: string[]): string => texts.find((vector) => vector.includes('AV:')) ?? '';
