import type { Counts } from '../../domain/counts.ts';
import { FORMAT } from '../schema.ts';

/** How what an item holds is written, and read back from any release. */
export interface Shape<Doc> {
  open(stored: unknown, format: number): Doc;
  /** What is stored of a document. */
  pack(doc: Doc): unknown;
  marksOf?(doc: Doc): Record<string, string | number>;
  inlineBytes: number;
  describesFile: boolean;
}

interface Options<Doc> {
  /** For fields that earlier releases did not store. */
  defaults?: Partial<Doc> | ((stored: Partial<Doc>) => Partial<Doc>);
  /** Leaves out the fields that are blank and default to blank, for a kind of which there are many. */
  sparse?: true;
  /** Converts a document of an earlier storage format, for a change that a default cannot make. */
  upgrade?(stored: unknown, format: number): Doc;
  /** Attributes that are stored beside the document, for what must be known without opening it. */
  marksOf?(doc: Doc): Record<string, string | number>;
  /** A larger document is kept in the bucket. */
  inlineBytes?: number;
}

/** An item holds 400 KB. */
const MOST_INLINE_BYTES = 300_000;

const isEmpty = (value: unknown) => typeof value === 'object' && value !== null && Object.keys(value).length === 0;

function shapeOf<Doc>({ defaults, sparse, upgrade, marksOf, inlineBytes = MOST_INLINE_BYTES }: Options<Doc>) {
  const defaultsOf = (doc: Doc) => (typeof defaults === 'function' ? defaults(doc) : defaults);

  function open(stored: unknown, format: number): Doc {
    if (format > FORMAT) throw new Error('The item was written by a later release.');
    const doc = upgrade && format < FORMAT ? upgrade(stored, format) : (stored as Doc);
    // Spreading one large object over another takes Node 20 twenty times as long.
    return defaults ? Object.assign({}, defaultsOf(doc), doc) : doc;
  }

  function pack(doc: Doc): unknown {
    if (!sparse) return doc;
    const blanks: Record<string, unknown> = defaultsOf(doc) ?? {};
    const isLeftOut = (name: string, value: unknown) =>
      value === null ? blanks[name] === null : isEmpty(value) && isEmpty(blanks[name]);
    return Object.fromEntries(Object.entries(doc as object).filter(([name, value]) => !isLeftOut(name, value)));
  }
  return { open, pack, marksOf, inlineBytes };
}

/** A document that names a file does not compile here: as `file`, its file is backed up and checked with it. */
export function doc<Doc>(options: Options<Doc> = {}) {
  return { ...shapeOf(options), describesFile: false } as Doc[] extends { object: string }[] ? unknown : Shape<Doc>;
}

/** A document whose `object` is the key of a file in the bucket. */
export function file<Doc extends { object: string }>(options: Options<Doc> = {}): Shape<Doc> {
  return { ...shapeOf(options), describesFile: true };
}

export const counters = doc<Counts>();
