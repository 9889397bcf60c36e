import * as z from 'zod';
import { FOLDERS } from '../../../shared/files/layout.ts';
import { VERSION } from '../../../shared/runtime/version.ts';
import { RawItem } from '../../../shared/store/maintenance/raw-items.ts';
import { FORMAT } from '../../../shared/store/schema.ts';
import { CommandError } from '../command-error.ts';
import { damaged, type Entry, wholeOf } from './archive.ts';

// What a backup's entries mean: a header, then `items/<n>.jsonl` and `files/<key>` in any order.

const ARCHIVE_FORMAT = 1;
const HEADER = 'assay-backup.json';
const ITEMS = 'items/';
const FILES = 'files/';

/** Every later format must keep these fields, so that this release can say why it refuses one. */
const Header = z.object({ format: z.int(), storage_format: z.int(), version: z.string(), created_at: z.string() });

export type Content =
  | { kind: 'header'; header: z.infer<typeof Header> }
  | { kind: 'items'; items: RawItem[] }
  | { kind: 'file'; key: string; bytes: Entry['bytes'] };

export function headerEntry(created_at: string): Entry {
  const header = { format: ARCHIVE_FORMAT, storage_format: FORMAT, version: VERSION, created_at };
  return { name: HEADER, bytes: Buffer.from(JSON.stringify(header)) };
}

export function itemsEntry(number: number, lines: string[]): Entry {
  return { name: `${ITEMS}${String(number).padStart(6, '0')}.jsonl`, bytes: Buffer.from(`${lines.join('\n')}\n`) };
}

export const fileEntry = (key: string, bytes: Entry['bytes']): Entry => ({ name: `${FILES}${key}`, bytes });

export async function* contentsOf(entries: AsyncIterable<Entry>): AsyncIterable<Content> {
  let isFirst = true;
  for await (const entry of entries) {
    yield await (isFirst ? readHeader(entry) : readEntry(entry));
    isFirst = false;
  }
  if (isFirst) throw damaged('it is empty');
}

function parse<T>(schema: z.ZodType<T>, json: string, name: string): T {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    throw damaged(`${name} cannot be read`);
  }
}

const tooNew = (release: string) =>
  new CommandError(`The archive holds data of ${release}. Upgrade Assay to restore it.`);

async function readHeader(entry: Entry): Promise<Content> {
  const { name } = entry;
  if (name !== HEADER) throw damaged(`it does not start with ${HEADER}`);
  const header = parse(Header, String(await wholeOf(entry)), name);
  if (header.format > ARCHIVE_FORMAT || header.storage_format > FORMAT)
    throw tooNew(`a later release, ${header.version}`);
  return { kind: 'header', header };
}

async function readEntry(entry: Entry): Promise<Content> {
  const { name, bytes } = entry;
  if (name.startsWith(`${FILES}${FOLDERS.data}`) && !name.split(/[/\\]/).includes('..')) {
    return { kind: 'file', key: name.slice(FILES.length), bytes };
  }
  if (!name.startsWith(ITEMS)) throw damaged(`${name} does not belong in it`);
  const lines = String(await wholeOf(entry))
    .trimEnd()
    .split('\n');
  const items = lines.map((line) => parse(RawItem, line, name));
  if (items.some(({ format }) => Number(format) > FORMAT)) throw tooNew('a later release');
  return { kind: 'items', items };
}
