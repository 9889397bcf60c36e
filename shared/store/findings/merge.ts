import pMap from 'p-map';
import { invalid } from '../../domain/failure.ts';
import type { Finding } from '../../domain/finding.ts';
import { inDigits } from '../../domain/limits.ts';
import { mergeChanges } from '../../domain/merge.ts';
import type { Project } from '../../domain/project.ts';
import { jsonBytes } from '../../domain/text.ts';
import type { Instant } from '../../domain/time.ts';
import type { Actor } from '../audit.ts';
import { commitImport } from '../imports.ts';
import { evidenceOfFinding } from './evidence.ts';
import { copyEvidence, reserveCopyIds } from './evidence-copies.ts';
import { lightened } from './parts.ts';
import { auditedWrites, deedOf, findingWrites } from './save.ts';
import type { Rules } from './step.ts';

interface Merge {
  finding: Finding;
  others: Finding[];
  now: Instant;
}

/** A transaction holds 4 MB, and the merged finding needs some of it. */
const MOST_BYTES = 3_000_000;

/** The evidence is copied first, hidden. One commit then changes the finding, shows the copies and deletes the others. */
export async function saveMerge(actor: Actor, project: Project, rules: Rules, { finding, others, now }: Merge) {
  if (jsonBytes(others.map(lightened)) > MOST_BYTES) {
    throw invalid('uuids', `The descriptions of these findings pass ${inDigits(MOST_BYTES)} bytes. Merge fewer.`);
  }
  const originals = (await pMap(others, evidenceOfFinding, { concurrency: 8 })).flat();
  const copyIds = await reserveCopyIds(originals);
  const [merge_id] = copyIds.values();

  const kept = await rules.change(finding, {
    ...mergeChanges(finding, others, copyIds),
    ...(merge_id && { evidence: 'changed', merge_ids: [...finding.merge_ids, merge_id] }),
  });
  const deleted = await Promise.all(others.map((other) => rules.change(other, { deleted_at: now })));

  const copies = originals.map((original) => ({
    original,
    id: copyIds.get(original.id) ?? 0,
    owner: finding,
    merge_id,
  }));
  await commitImport(actor, deedOf(project, kept), await copyEvidence(copies), [
    ...findingWrites(actor, project, [kept, ...deleted]),
    ...auditedWrites(actor, project, deleted),
  ]);
  return kept.after;
}
