import { diff3Merge } from 'node-diff3';
import { TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { type ExtraRow, mapOf } from './extra-values.ts';
import { changedFields, type FormField, type FormValues, type HostValues, pick } from './form-values.ts';

export type Side = 'mine' | 'theirs';

/** Two edits, and the version from which both began. */
export type Versions<Value> = Record<'base' | Side, Value>;

/** Called for each part that both changed, each in their own way. */
type Settle = <Part>(mine: Part, theirs: Part) => Part;

export interface Merge {
  values: FormValues;
  clashes: FormField[];
}

/** Combines two edits. Where both changed the same line, host or value, `side` wins and the field is a clash. */
export function merge(versions: Versions<FormValues>, side: Side = 'mine'): Merge {
  const { base, mine, theirs } = versions;
  const theirFields = changedFields(base, theirs);
  const differing = changedFields(mine, theirs);
  const myFields = changedFields(base, mine).filter((field) => differing.includes(field));
  const values = { ...theirs, ...pick(mine, myFields) };
  const clashes = new Set<FormField>();

  for (const field of myFields.filter((one) => theirFields.includes(one))) {
    const settle: Settle = (myPart, theirPart) => {
      clashes.add(field);
      return side === 'mine' ? myPart : theirPart;
    };
    Object.assign(values, { [field]: mergeField(field, versions, settle) });
  }
  return { values, clashes: [...clashes] };
}

function each<From, To>({ base, mine, theirs }: Versions<From>, change: (version: From) => To): Versions<To> {
  return { base: change(base), mine: change(mine), theirs: change(theirs) };
}

function mergeField(field: FormField, versions: Versions<FormValues>, settle: Settle): FormValues[FormField] {
  const of = <Name extends FormField>(name: Name) => each(versions, (values) => values[name]);
  const text = TEXT_FIELDS.find((name) => name === field);
  if (text) return mergeText(of(text), settle);
  if (field === 'affected_hosts') return mergeHosts(of(field), settle);
  if (field === 'extra_fields') return mergeExtras(of(field), settle);
  if (field === 'categories') return mergeSets(of(field));
  return settle(versions.mine[field], versions.theirs[field]);
}

function mergeText(versions: Versions<string>, settle: Settle): string {
  // A browser turns every CRLF into LF in a text that is edited.
  const { base, mine, theirs } = each(versions, (text) => text.split(/\r?\n/));
  return diff3Merge(mine, base, theirs)
    .flatMap((region) => region.ok ?? settle(region.conflict.a, region.conflict.b))
    .join('\n');
}

function mergeSets<Item>(versions: Versions<Item[]>): Item[] {
  const { base, mine, theirs } = each(versions, (items) => new Set(items));
  const kept = versions.theirs.filter((item) => mine.has(item) || !base.has(item));
  return [...kept, ...versions.mine.filter((item) => !base.has(item) && !theirs.has(item))];
}

/** Unlike lines, hosts that are added at one place or changed side by side do not get in each other's way. */
function mergeHosts(versions: Versions<HostValues[]>, settle: Settle): HostValues[] {
  const { base, mine, theirs } = each(versions, (hosts) => hosts.map((host) => JSON.stringify(host)));
  const merged = diff3Merge(mine, base, theirs).flatMap((region) => {
    if (region.ok) return region.ok;
    const { o, a, b } = region.conflict;
    const leftByOne = new Set([...a, ...b]);
    return o.every((host) => leftByOne.has(host)) ? mergeSets({ base: o, mine: a, theirs: b }) : settle(a, b);
  });
  return merged.map((host) => JSON.parse(host));
}

function mergeExtras(versions: Versions<ExtraRow[]>, settle: Settle): ExtraRow[] {
  const names = new Set([...versions.theirs, ...versions.mine].map(({ name }) => name));
  return [...names].flatMap((name) => {
    const rows = each(versions, (all) => all.filter((row) => row.name === name));
    const { base, mine, theirs } = each(rows, (own) => JSON.stringify(mapOf(own)));
    if (mine === base || mine === theirs) return rows.theirs;
    return theirs === base ? rows.mine : settle(rows.mine, rows.theirs);
  });
}
