import type { Project } from '../../domain/project.ts';
import { sha256 } from '../../domain/secrets.ts';
import type { Instant } from '../../domain/time.ts';
import type { Actor } from '../audit.ts';
import { SCAN_TURN } from '../kinds.ts';
import { claimKey, stillHeld } from '../receipts.ts';
import { read } from '../table/read.ts';
import { put, type Write } from '../table/writes.ts';

/**
 * Take it before reading which rules the project has, and commit it with the new ones: of two scans at once, one
 * then starts again. Unlike a lease, it keeps nobody waiting when its holder dies.
 */
export async function takeScanTurn(project: Project): Promise<Write> {
  const key = SCAN_TURN.at(project.uuid);
  return put(key, { version: ((await read(key))?.version ?? 0) + 1 });
}

/**
 * A scan takes several commits, so the first has a receipt of its own. Gives the actor who is to make that commit or,
 * if an earlier attempt of the same request has made it, where that attempt's result is.
 */
export async function beginScan(
  actor: Actor,
  now: Instant,
): Promise<{ beginner: Actor; guards: Write[]; made?: string }> {
  if (!actor.claim) return { beginner: actor, guards: [] };
  const { keyHash, fingerprint } = actor.claim;
  const { receipt, claim } = await claimKey(actor.user_id, sha256(`scan ${keyHash} ${fingerprint}`), fingerprint, now);
  return { beginner: { ...actor, claim }, guards: [stillHeld(actor.user_id, actor.claim)], made: receipt?.made };
}
