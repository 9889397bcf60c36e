import pMap from 'p-map';
import type { Evidence } from '../../domain/evidence.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import { copyObject } from '../../files/bucket.ts';
import { reserveIds } from '../ids.ts';
import { EVIDENCE } from '../kinds.ts';
import type { Row } from '../table/bulk.ts';
import { newObjectKey } from '../table/items.ts';

/** The id that each piece's copy is to have. They follow each other, in the order of the pieces. */
export async function reserveCopyIds(originals: Evidence[]): Promise<Map<number, number>> {
  const first = originals.length > 0 ? await reserveIds('evidence', originals.length) : 0;
  return new Map(originals.map(({ id }, index) => [id, first + index]));
}

export interface Copy {
  original: Evidence;
  id: number;
  owner: FindingSummary;
  merge_id?: number;
}

/** Each copy gets a file of its own, so that erasing one finding leaves the other whole. Gives their rows. */
export function copyEvidence(copies: Copy[]): Promise<Row[]> {
  const copyOne = async ({ original, id, owner, merge_id }: Copy) => {
    const key = EVIDENCE.at(owner.uuid, owner.number, id);
    const object = newObjectKey(key);
    await copyObject(original.object, object);
    return { key, doc: { ...original, id, version: 1, finding_number: owner.number, object, merge_id } };
  };
  return pMap(copies, copyOne, { concurrency: 16 });
}
