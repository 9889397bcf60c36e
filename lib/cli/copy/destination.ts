import { createHash } from 'node:crypto';
import * as z from 'zod';
import { ApiError } from '../../../shared/api-client/api-error.ts';
import type { AnyInput } from '../../../shared/api-client/types.ts';
import { validate } from '../../../shared/contract/validation.ts';
import { type FreeMap, isFreeMap } from '../../../shared/domain/free-map.ts';
import type { Api } from '../api.ts';
import type { Ledger, Subject } from './ledger.ts';

/** What a copy carries in its `extra_fields` or `custom_fields`. */
export const Mark = z.object({ copied_from: z.string().optional(), not_copied: z.string().optional() }).catch({});
export type Mark = z.output<typeof Mark>;

type Creation =
  `create${'Client' | 'Template' | 'Project' | 'Finding' | 'FindingFromTemplate' | 'Category' | 'ProjectType'}`;

const Made = z.object({ id: z.int(), uuid: z.string().default('') });
type Made = z.output<typeof Made>;

export interface Draft {
  subject: Subject;
  /** Its address in the source. */
  from: string;
  route: Creation;
  path?: { project_uuid: string };
  body: FreeMap;
  /** The route's own, so that a dry run finds the same faults. */
  schema: z.ZodType;
  /** The map that takes the mark, and what else is noted there. */
  marked?: { map: 'extra_fields' | 'custom_fields'; notes?: FreeMap };
}

/** What a dry run gives for a thing that it did not make. */
const NOT_MADE: Made = { id: 1, uuid: '' };

export const picked = (item: FreeMap, fields: readonly string[]): FreeMap =>
  Object.fromEntries(fields.filter((field) => (item[field] ?? null) !== null).map((field) => [field, item[field]]));

export type Destination = ReturnType<typeof destinationAt>;

export function destinationAt(api: Api, ledger: Ledger, dryRun: boolean) {
  // A body comes from the source, so it is checked against the route's schema as it is sent, and not by the compiler.
  const call = api.call as (route: Creation, input: AnyInput) => Promise<{ data: unknown }>;

  /** The key is the same in every run, which covers a write that is still under way when the next run starts. */
  async function post(route: Creation, input: AnyInput, from = ''): Promise<Made> {
    if (dryRun) return NOT_MADE;
    const { data } = await call(route, { ...input, idempotencyKey: keyOf(from, route, input) });
    return Made.parse(data);
  }

  /** A field that is refused is left out, since the rest is worth more. The copy itself then says so. */
  async function create({ subject, from, route, path, body, schema, marked }: Draft): Promise<Made> {
    const given = marked ? { ...body, [marked.map]: asMap(body[marked.map]) } : body;
    const errors = Object.entries(validate(schema, given).errors ?? {});
    const refused = [...new Set(errors.map(([field]) => field.replace(/\..*/, '')))];
    const kept = Object.fromEntries(Object.entries(given).filter(([field]) => !refused.includes(field)));
    const reasons = errors
      .flatMap(([, sentences]) => sentences)
      .slice(0, 5)
      .join(' ');
    if (validate(schema, kept).errors) throw new ApiError(422, reasons);

    const mark = { copied_from: from, not_copied: refused.join(', ') || undefined };
    const map = marked && { [marked.map]: { ...asMap(kept[marked.map]), ...marked.notes, ...mark } };
    const made = await post(route, { path, body: { ...kept, ...map } }, from);
    if (refused.length > 0) ledger.fault(`It comes without its ${refused.join(', ')}. ${reasons}`, subject);
    ledger.count(subject.kind, 'copied');
    return made;
  }

  function noteEarlierCopy(subject: Subject, { not_copied }: Mark = {}): void {
    if (not_copied) ledger.fault(`It came without its ${not_copied}.`, subject);
    ledger.count(subject.kind, 'already_there');
  }

  /** Gives the id that a name has in a reference list, and adds the names that are new. */
  async function namesIn(list: 'listCategories' | 'listProjectTypes', creation: Creation) {
    const { data: entries } = await api.call(list);
    const ids = new Map(entries.map(({ id, name }) => [name.toLowerCase(), Promise.resolve(id)]));
    return (name: string): Promise<number> => {
      const key = name.trim().toLowerCase();
      const id = ids.get(key) ?? post(creation, { body: { name } }).then((made) => made.id);
      ids.set(key, id);
      return id;
    };
  }

  return { api, create, noteEarlierCopy, namesIn };
}

const keyOf = (...request: unknown[]) => createHash('sha256').update(JSON.stringify(request)).digest('hex');

/** PHP writes an empty map as `[]`. Anything else that is no map is kept under one key. */
export function asMap(value: unknown): FreeMap {
  if (isFreeMap(value)) return value;
  const isEmpty = value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
  return isEmpty ? {} : { value };
}
