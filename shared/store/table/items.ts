import { randomUUID } from 'node:crypto';
import { byteLength } from '../../domain/text.ts';
import { FOLDERS } from '../../files/layout.ts';
import { bestEffort } from '../../runtime/log.ts';
import { FORMAT } from '../schema.ts';
import type { Shape } from './shape.ts';

export interface RawKey {
  pk: string;
  sk: string;
}

/** The items of a partition whose sort keys start with `prefix`, or lie from `from` to `to`. */
export type RawRange = { pk: string } & ({ prefix: string } | { from: string; to: string });

/** Only a declared kind makes one, so nothing is stored that erasure and backup do not know. */
export type Key<Doc = unknown> = RawKey & { shape: Shape<Doc> };

export type Range<Doc = unknown> = RawRange & { shape: Shape<Doc> };

export const bare = ({ pk, sk }: RawKey): RawKey => ({ pk, sk });

export const nameOf = ({ pk, sk }: RawKey | Item): string => `${pk} ${sk}`;

/** An item holds a document, as JSON text or as the key of an object. One with neither is a set of counters. */
export type Item = Record<string, unknown>;

/** Every file of an item is under its key, so that erasing a range of items can find their files. */
export const objectFolder = (pk: string, skPrefix = ''): string => `${FOLDERS.data}${pk}/${skPrefix}`;

export const newObjectKey = ({ pk, sk }: RawKey): string => `${objectFolder(pk, sk)}/${randomUUID()}`;

// The S3 client takes a while to load, and few documents are this large.
const bucket = () => import('../../files/bucket.ts');

/** An object is written before its item and never changed, so that a reader or a restored table always finds it. */
export async function encode<Doc>(key: Key<Doc>, doc: Doc): Promise<Item> {
  const json = JSON.stringify(key.shape.pack(doc));
  const item = { format: FORMAT, ...key.shape.marksOf?.(doc), ...bare(key) };
  if (byteLength(json) <= key.shape.inlineBytes) return { doc: json, ...item };

  const object = newObjectKey(key);
  await (await bucket()).putObject(object, json);
  return { ...item, object };
}

/** For the objects of items that were never stored, or never shown. The bucket keeps them a while as old versions. */
export async function discardObjects(keys: unknown[]): Promise<void> {
  for (const key of keys) {
    if (typeof key === 'string') await bestEffort('delete an unused object', (await bucket()).deleteObject(key));
  }
}

/** What an item holds, as its release stored it. */
export async function contentOf(item: Item): Promise<unknown> {
  if (typeof item.doc === 'string') return JSON.parse(item.doc);
  if (typeof item.object === 'string') return JSON.parse(String(await (await bucket()).readObject(item.object)));
  const { pk, sk, format, ...counters } = item;
  return counters;
}

export async function decode<Doc>({ shape }: { shape: Shape<Doc> }, item: Item): Promise<Doc> {
  return shape.open(await contentOf(item), Number(item.format));
}
