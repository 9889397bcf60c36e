import type { ScanFormat } from '../../../shared/domain/scan-formats.ts';
import type { Results } from './draft/results.ts';
import type { Fields } from './syntax/fields.ts';

/** What to do with each kind of record. A record is forgotten once it has been handled. */
export type Handlers = Record<string, (record: Fields) => void>;

export interface XmlFormat {
  name: ScanFormat;
  /** The root elements that show a file to be of this format. */
  roots: string[];
  /** Where other tools use the same root: a file must also have one of these, as `parent/element` or `element/@name`. */
  marks?: string[];
  /** For a tool that writes each record as it goes: the warning for a file that ends between two of them. */
  ifUnfinished?: string;
  /**
   * Records are named `parent/element`. Their ancestors are within reach (`../@name`), but keep only attributes.
   * The empty name is for the root, once it has closed.
   */
  start(results: Results): Handlers;
}

export interface JsonFormat {
  name: ScanFormat;
  /** Paths that only this format has. `*` is any item of an array, and the empty path is the document. */
  marks: string[];
  /** Where no path is the format's own: how to know the object at a path by what it holds. */
  shapes?: Record<string, (record: Fields) => boolean>;
  /** For a report with no results, which may have none of the marks. */
  isBlankReport?(document: unknown): boolean;
  /** Paths of bulky values that no finding needs. They are dropped as they are read. */
  discards?: string[];
  /**
   * Records are named by path, in which `?` is any member of an object. An inner record is handled before the one
   * around it, which then no longer holds it. `keys` lead from the document to the record.
   */
  start(results: Results): Record<string, (record: Fields, keys: string[]) => void>;
}

export interface CsvFormat {
  name: ScanFormat;
  /** A header has at least one name out of each of these lists. The first list is for the rule's id. */
  columns: [string[], ...string[][]];
  /** Most tools number their rules, and a row with any other id is an error. */
  hasNamedRules?: boolean;
  start(results: Results): (row: Fields) => void;
}
