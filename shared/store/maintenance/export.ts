import { buffer } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import pMap, { pMapIterable } from 'p-map';
import { flattened, isPresent } from '../../domain/collections.ts';
import { conflict } from '../../domain/failure.ts';
import { LIMITS } from '../../domain/limits.ts';
import { locatorOf } from '../../domain/locator.ts';
import type { Project } from '../../domain/project.ts';
import { after, DAY, type Instant } from '../../domain/time.ts';
import { findObject } from '../../files/bucket.ts';
import type { LongContent } from '../../files/put-stream.ts';
import { fileOf, KINDS, kindOf } from '../all-kinds.ts';
import { wholeCatalogue } from '../catalogue.ts';
import { isShown } from '../documents.ts';
import {
  FINDING,
  FINDING_TEXT,
  IMPORT_MARKERS,
  LAST_ID,
  LAST_NUMBERS,
  RECEIPT,
  RESTORE_NOTE,
  TEMPLATE,
  TEMPLATE_MARKERS,
} from '../kinds.ts';
import { decode, nameOf, type RawKey } from '../table/items.ts';
import type { Kind } from '../table/kind.ts';
import { projectOf } from './key-parts.ts';
import { type RawItem, readRaw, scanTable } from './raw-items.ts';
import { decodeIfThere } from './stored-files.ts';

/*
 * A scan is no snapshot, so a copy of a table in use is read in an order that keeps it sound:
 * - Projects and import markers first. Later projects and imports are left out whole, never taken in part.
 * - A finding's two items together, and each item with its file.
 * - Id and number counters last, so that nothing in the copy has an id that could be given out again.
 * Tallies and links may still disagree with the rest. A restore recounts them.
 */

/** Items that belong together, with the files that they point to. */
export interface Parcel {
  items: RawItem[];
  /** Read a long one before asking for the next parcel. */
  files: { key: string; bytes: Buffer | LongContent }[];
  /** What the instance itself had lost. */
  flaws: string[];
}

const PARALLEL = { concurrency: 8 };
const MOST_ATTEMPTS = 20;
const NOTHING: Parcel = { items: [], files: [], flaws: [] };

/** Two kinds may share one. */
const ID_COUNTERS = [...new Set(KINDS.flatMap(({ ids }) => ids ?? []))].map((ids) => LAST_ID.at(ids));

/** Each is copied at its own time, and not as the scan comes to it. */
const READ_APART: Kind[] = [IMPORT_MARKERS, TEMPLATE_MARKERS, LAST_ID, LAST_NUMBERS, FINDING_TEXT];

/** Such a file is streamed, so it is opened only when its turn has come. */
const hasLongFile = (item: RawItem) =>
  kindOf(item)?.shape.describesFile && JSON.parse(String(item.doc ?? '{}')).size > LIMITS.fileBytes;

const readAll = async (keys: RawKey[]) => (await pMap(keys, readRaw, PARALLEL)).filter(isPresent);

async function readOutset(now: Instant) {
  const projects = (await wholeCatalogue()).map(({ project }) => project).filter(({ unfinished }) => !unfinished);
  const markerItems = await readAll([TEMPLATE_MARKERS.at(), ...projects.map(({ uuid }) => IMPORT_MARKERS.at(uuid))]);
  const markers = await pMap(
    markerItems,
    async (item) => [projectOf(item), await decode(IMPORT_MARKERS, item)] as const,
  );
  return {
    now,
    projects: new Map(projects.map((one) => [locatorOf(one.uuid), one])),
    markerItems,
    markers: new Map(markers),
  };
}

type Outset = Awaited<ReturnType<typeof readOutset>>;

export async function* exportTable(now: Instant): AsyncIterable<Parcel> {
  const outset = await readOutset(now);
  if (await readRaw(RESTORE_NOTE.at()))
    throw conflict('A restore into this instance is unfinished. Run it again first.');
  yield { ...NOTHING, items: outset.markerItems };
  const packAhead = async (item: RawItem) => (hasLongFile(item) ? () => pack(item, outset) : pack(item, outset));
  for await (const packed of pMapIterable(flattened(scanTable()), packAhead, PARALLEL)) {
    yield typeof packed === 'function' ? await packed() : packed;
  }

  const numberCounters = [...outset.projects.keys()].map((locator) => LAST_NUMBERS.at(locator));
  yield { ...NOTHING, items: await readAll([...ID_COUNTERS, ...numberCounters]) };
  await assertNoneErased(outset);
}

async function assertNoneErased({ projects }: Outset): Promise<void> {
  const atEnd = new Map((await wholeCatalogue()).map(({ project }) => [project.id, project]));
  const wasErased = ({ id, erasing }: Project) => !atEnd.has(id) || atEnd.get(id)?.erasing !== erasing;
  if ([...projects.values()].some(wasErased)) {
    throw conflict('A client was erased during the backup, which would hold part of it. Run the backup again.');
  }
}

async function belongs(item: RawItem, { now, projects, markers }: Outset): Promise<boolean> {
  const project = projectOf(item);
  if (project && !projects.has(project)) return false;
  const kind = kindOf(item);
  if (kind && (kind.transient || READ_APART.includes(kind))) return false;
  if (kind === FINDING) return isShown((await decodeIfThere(FINDING, item)) ?? {}, markers.get(project));
  if (kind === TEMPLATE) return isShown((await decodeIfThere(TEMPLATE, item)) ?? {}, markers.get(project));
  // A later receipt would vouch for a write that the copy may lack.
  return kind !== RECEIPT || (await decode(RECEIPT, item)).expires_at <= after(now, DAY);
}

/** A flaw is the instance's own only if the item has not changed since. Otherwise someone was at work on it. */
async function pack(scanned: RawItem, outset: Outset): Promise<Parcel> {
  if (!(await belongs(scanned, outset))) return NOTHING;
  let item = scanned;
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt += 1) {
    const parcel = await withDependants(item);
    if (parcel.flaws.length === 0) return parcel;
    const current = await readRaw(item);
    if (!current) return NOTHING;
    if (isDeepStrictEqual(current, item)) return parcel;
    item = current;
  }
  throw conflict(`${nameOf(item)} is being changed too fast to be copied. Run the backup again.`);
}

async function withDependants(item: RawItem): Promise<Parcel> {
  const parcel: Parcel = { items: [item], files: [], flaws: [] };
  const head = kindOf(item) === FINDING ? await decodeIfThere(FINDING, item) : undefined;
  if (head?.text_version !== undefined) {
    const textItem = await readRaw(FINDING_TEXT.at(head.uuid, head.number));
    const text = textItem && (await decodeIfThere(FINDING_TEXT, textItem));
    if (textItem) parcel.items.push(textItem);
    if (text?.text_version !== head.text_version) parcel.flaws.push(`The text of finding ${head.uuid} is missing.`);
  }

  for (const key of parcel.items.map(fileOf).filter(isPresent)) {
    const found = await findObject(key);
    if (found) parcel.files.push({ key, bytes: hasLongFile(item) ? found : await buffer(found.bytes) });
    else parcel.flaws.push(`The file ${key} is missing.`);
  }
  return parcel;
}
