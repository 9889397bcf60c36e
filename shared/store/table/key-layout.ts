import { locatorOf, SHELF_SIZE, shelfOf } from '../../domain/locator.ts';
import type { RawKey } from './items.ts';

/** Projects and their tallies share this many partitions, so that a few queries read them all. */
export const CATALOGUE_SHARDS = 4;

/** The first and last number on each shelf, up to the shelf that holds `highest`. */
export function shelvesUpTo(highest: number): [first: number, last: number][] {
  const length = Math.ceil(highest / SHELF_SIZE);
  return Array.from({ length }, (_, shelf) => [shelf * SHELF_SIZE + 1, (shelf + 1) * SHELF_SIZE]);
}

/** Whose list of projects or users a link is in. `project/<id>` holds the one project with that id. */
export type LinkOwner = `${'project' | 'team' | 'client' | 'user'}/${number}`;

/** What a key's template may name in braces, besides the parts that are worked out. */
interface Parts {
  /** The uuid of a project, or of any of its findings. */
  project: string;
  owner: LinkOwner;
  /** In a sort key, these are padded with zeros. */
  id: number;
  number: number;
  /** Never padded. */
  index: number;
  /** Any text. */
  name: string;
  /** Any text, stored in lower case. */
  address: string;
}

type Values = Partial<Record<string, string | number>>;

const WORKED_OUT: Partial<Record<string, (given: Values) => number | undefined>> = {
  shelf: ({ number }) => (number === undefined ? undefined : shelfOf(Number(number))),
  shard: ({ project }) => Number.parseInt(String(project).charAt(0), 16) % CATALOGUE_SHARDS,
};

const PATTERNS: Partial<Record<string, string>> = {
  project: '[0-9a-f]{8}-[0-9a-f]{4}',
  owner: '[a-z]+/\\d+',
  name: '.+',
  address: '.+',
};

/** The values that fill a template's parts, in their order. */
export type PlaceIn<Template extends string> = Template extends `${string}{${infer Part}}${infer Rest}`
  ? [...(Part extends keyof Parts ? [Parts[Part]] : []), ...PlaceIn<Rest>]
  : [];

export type Place = (string | number)[];

function written(part: string, value: string | number, isSortKey: boolean): string {
  if (part === 'project') return locatorOf(String(value));
  if (part === 'address') return String(value).toLowerCase();
  return isSortKey && (part === 'id' || part === 'number') ? String(value).padStart(12, '0') : String(value);
}

/** Makes keys from a partition key's and a sort key's template, and knows them again. */
export function keyLayout(pkTemplate: string, skTemplate: string) {
  // Every second piece is the name of a part.
  const [pkPieces, skPieces] = [pkTemplate.split(/[{}]/), skTemplate.split(/[{}]/)];
  const parts = [pkPieces, skPieces].flatMap((pieces) => pieces.filter((_, index) => index % 2 === 1));
  const given = parts.filter((part) => !WORKED_OUT[part]);
  const patternOf = (pieces: string[]) =>
    pieces.map((piece, index) => (index % 2 === 0 ? piece : `(${PATTERNS[piece] ?? '\\d+'})`)).join('');
  const pattern = new RegExp(`^${patternOf(pkPieces)}\n${patternOf(skPieces)}$`);

  /** Each key as far as the place fills it. */
  function fill(place: Place) {
    const values: Values = {};
    for (const [index, part] of given.entries()) values[part] = place[index];
    let next = 0;
    const fillOne = (pieces: string[]) => {
      let text = '';
      for (const [index, piece] of pieces.entries()) {
        const value = index % 2 === 0 ? piece : (WORKED_OUT[piece] ?? (() => place[next++]))(values);
        if (value === undefined) return { text, isWhole: false };
        text += index % 2 === 0 ? value : written(piece, value, pieces === skPieces);
      }
      return { text, isWhole: true };
    };
    const pk = fillOne(pkPieces);
    if (!pk.isWhole) throw new Error(`The partition ${pkTemplate} is not named in full.`);
    return { pk: pk.text, sk: fillOne(skPieces).text };
  }

  return {
    isShelved: parts.includes('shelf'),
    keyAt: (place: Place): RawKey => fill(place),
    rangeUnder(place: Place) {
      const { pk, sk } = fill(place);
      return { pk, prefix: sk };
    },
    /** The parts of a key by name, or nothing for a key of another layout. Of two with one name, the last counts. */
    partsOf({ pk, sk }: RawKey): Partial<Record<string, string>> | undefined {
      const values = pattern.exec(`${pk}\n${sk}`)?.slice(1);
      return values && Object.fromEntries(parts.map((part, index) => [part, values[index]]));
    },
  };
}
