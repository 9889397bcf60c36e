import { chunksOf } from '../../domain/collections.ts';
import { isReleased } from '../../domain/finding.ts';
import { RISKS, riskOf } from '../../domain/levels.ts';
import type { Project } from '../../domain/project.ts';
import { numberAfter, referenceOf } from '../../domain/references.ts';
import { isLive } from '../../domain/versioned.ts';
import type { Actor } from '../audit.ts';
import { PAST_REFERENCE, REFERENCE_TURN } from '../kinds.ts';
import { query, read } from '../table/read.ts';
import { retryWhileStale, StaleError } from '../table/retry.ts';
import { put } from '../table/writes.ts';
import { findAgain } from './find.ts';
import { listOf } from './list.ts';
import { inTransactions, saveFindings } from './save.ts';
import type { Rules } from './step.ts';

/** The findings that want a reference, highest risk first, and the highest number that the prefix has had. */
async function survey(project: Project, prefix: string) {
  const wanting = [];
  let highest = 0;
  for await (const finding of listOf(project, 'arranged')) {
    const { uuid, order, version, reference } = finding;
    highest = Math.max(highest, numberAfter(prefix, reference));
    if (reference !== null || !isLive(finding) || !isReleased(finding)) continue;
    wanting.push({ uuid, order, version, rank: RISKS.indexOf(riskOf(finding)) });
  }
  // After the findings, so that a reference which is given up meanwhile is seen in one place or the other.
  for (const past of await query(PAST_REFERENCE.under(project.uuid))) {
    highest = Math.max(highest, numberAfter(prefix, past));
  }
  return { wanting: wanting.sort((a, b) => b.rank - a.rank), highest };
}

/** Each commit takes the project's next turn, so of two requests at once, one looks again. Says how many it gave. */
export async function giveReferences(actor: Actor, project: Project, rules: Rules, prefix: string): Promise<number> {
  const turn = REFERENCE_TURN.at(project.uuid);
  let given = 0;
  await retryWhileStale(async () => {
    let version = (await read(turn))?.version ?? 0;
    let { wanting, highest } = await survey(project, prefix);
    for (const group of chunksOf(wanting, 90)) {
      const findings = await findAgain(group);
      if (group.some((seen, index) => findings[index]?.version !== seen.version)) throw new StaleError();
      const numbered = findings.map((one, index) =>
        rules.change(one, { reference: referenceOf(prefix, highest + index + 1) }),
      );
      for (const steps of inTransactions(await Promise.all(numbered))) {
        version += 1;
        await saveFindings(actor, project, steps, [put(turn, { version })]);
        given += steps.length;
      }
      highest += findings.length;
    }
  });
  return given;
}
