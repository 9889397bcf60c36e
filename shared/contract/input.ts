import * as z from 'zod';
import { brokenMapLimit, type FreeMap, isFreeMap } from '../domain/free-map.ts';
import { inDigits, LIMITS } from '../domain/limits.ts';
import { byteLength, fitsCharacters } from '../domain/text.ts';
import { isBlank } from './validation.ts';

/** May be left out, and is cleared by `null` or a blank string. */
export const clearable = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (isBlank(value) ? null : value), schema.nullable()).optional();

/** Takes its default when it is left out, `null` or blank. */
export const withDefault = <Schema extends z.ZodType>(
  schema: Schema,
  fallback: z.core.util.NoUndefined<z.output<Schema>>,
) => z.preprocess((value) => (isBlank(value) ? fallback : value), schema).default(fallback);

export function line(limit: number = LIMITS.nameCharacters) {
  const error = `must not be longer than ${inDigits(limit)} characters`;
  return z
    .string()
    .trim()
    .min(1)
    .refine((text) => fitsCharacters(text, limit), { error, abort: true })
    .meta({ maxLength: limit });
}

export const singleLine = (limit: number) => line(limit).regex(/^[^\r\n]*$/, 'must not contain line breaks');

export const name = line();

/** Kept byte for byte. */
export function prose(limit: number) {
  return z
    .string()
    .refine((text) => byteLength(text) <= limit, `must not be larger than ${inDigits(limit)} bytes`)
    .meta({ description: `Up to ${inDigits(limit)} bytes of UTF-8.` });
}

/** Only `null` and the empty string clear it: white space alone is still text. */
export const longText = (limit: number) =>
  z.preprocess((value) => (value === '' ? null : value), prose(limit).nullable()).optional();

/** RFC 5322's dot-atom at a domain with a dot. zod's own pattern refuses `r&d@` and international top-level domains. */
const ADDRESS =
  /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@([a-zA-Z\d]([a-zA-Z\d-]*[a-zA-Z\d])?\.)+[a-zA-Z][a-zA-Z\d-]+$/;

export const email = name.check(z.email({ pattern: ADDRESS, error: 'must be a valid email address' }));

export const day = z.iso.date('must be a date in the form YYYY-MM-DD');

const NUMERIC = /^\s*-?\d+(\.\d+)?\s*$/;

export const numeric = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (typeof value === 'string' && NUMERIC.test(value) ? Number(value) : value), schema);

export function wholeNumber(least: number, most: number) {
  const error = `must be a whole number from ${least} to ${most}`;
  return numeric(z.int(error).min(least, error).max(most, error));
}

const plainId = z.int('must be an id').min(1, 'must be an id');

export const id = numeric(plainId);

const FLAGS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

export const flag = z.preprocess(
  (value) => (typeof value === 'object' ? value : (FLAGS.get(String(value).toLowerCase()) ?? value)),
  z.boolean(),
);

const spelling = (text: string) => text.trim().toLowerCase().replace(/[- ]/g, '_');

/** One of the values, in any case, and with `-` and `_` alike. */
export function choice<const Values extends readonly string[]>(values: Values) {
  const bySpelling = new Map(values.map((value) => [spelling(value), value]));
  return z.preprocess(
    (value) => (typeof value === 'string' ? (bySpelling.get(spelling(value)) ?? value) : value),
    z.enum(values, `must be one of: ${values.join(', ')}`),
  );
}

/** The length is checked before any item is, so that a list past its limit is refused quickly. */
export function listOf<Item extends z.ZodType>(item: Item, limit: number) {
  return z.preprocess((value, context) => {
    if (Array.isArray(value) && value.length > limit) {
      context.addIssue({ code: 'custom', message: `must not have more than ${inDigits(limit)} items` });
    }
    return value;
  }, z.array(item).max(limit));
}

export const clearableList = <Item extends z.ZodType>(item: Item, limit: number) =>
  z.preprocess((value) => (isBlank(value) ? [] : value), listOf(item, limit)).optional();

/** Ids, or the `{id}` objects that a GET returned. Each counts once. */
export const idList = clearableList(
  z.union([id, z.object({ id }).transform((entry) => entry.id)], 'must be an id'),
  LIMITS.categories,
)
  .unwrap()
  .transform((ids) => [...new Set(ids)])
  .optional();

/** Passed through as it is: `z.record` would drop a key named `__proto__`. */
export const anyMap = z.custom<FreeMap>(isFreeMap, 'must be an object').meta({ type: 'object' });

export const freeMap = anyMap
  .superRefine((map, context) => {
    const message = brokenMapLimit(map);
    if (message) context.addIssue({ code: 'custom', message });
  })
  .meta({ type: 'object' });
