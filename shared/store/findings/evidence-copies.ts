import pMap from 'p-map';
import type { Evidence, EvidenceFile } from '../../domain/evidence.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import type { Project } from '../../domain/project.ts';
import { copyObject } from '../../files/bucket.ts';
import { reserveIds } from '../ids.ts';
import { EVIDENCE, NARRATIVE_EVIDENCE } from '../kinds.ts';
import type { Row } from '../table/bulk.ts';
import { newObjectKey, type RawKey } from '../table/items.ts';

/** The id that each piece's copy is to have. They follow each other, in the order of the pieces. */
export async function reserveCopyIds(originals: EvidenceFile[]): Promise<Map<number, number>> {
  const first = originals.length > 0 ? await reserveIds('evidence', originals.length) : 0;
  return new Map(originals.map(({ id }, index) => [id, first + index]));
}

export interface Copy {
  original: Evidence;
  id: number;
  owner: FindingSummary;
  merge_id?: number;
}

const AT_ONCE = { concurrency: 16 };

/** Each copy gets a file of its own, so that erasing one finding or project leaves the other whole. */
async function copyOf(original: EvidenceFile, key: RawKey, id: number): Promise<EvidenceFile> {
  const object = newObjectKey(key);
  await copyObject(original.object, object);
  return { ...original, id, version: 1, object };
}

/** Gives the rows of the copies. */
export function copyEvidence(copies: Copy[]): Promise<Row[]> {
  const copyOne = async ({ original, id, owner, merge_id }: Copy) => {
    const key = EVIDENCE.at(owner.uuid, owner.number, id);
    return { key, doc: { ...(await copyOf(original, key, id)), finding_number: owner.number, merge_id } };
  };
  return pMap(copies, copyOne, AT_ONCE);
}

export function copyNarrativeEvidence(
  originals: EvidenceFile[],
  to: Project,
  copyIds: Map<number, number>,
): Promise<Row[]> {
  const copyOne = async (original: EvidenceFile) => {
    const id = copyIds.get(original.id) ?? 0;
    const key = NARRATIVE_EVIDENCE.at(to.uuid, id);
    return { key, doc: await copyOf(original, key, id) };
  };
  return pMap(originals, copyOne, AT_ONCE);
}
