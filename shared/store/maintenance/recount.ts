import { setTimeout as pause } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Instant } from '../../domain/time.ts';
import { clearAbandonedImports, isAbandoned } from '../imports.ts';
import { LAST_ID, PENDING_IMPORT } from '../kinds.ts';
import { nameOf } from '../table/items.ts';
import { StaleError } from '../table/retry.ts';
import { jobSuspects } from './job-drift.ts';
import { librarySuspects } from './library-drift.ts';
import { peopleSuspects } from './people-drift.ts';
import { projectSuspects } from './project-drift.ts';
import { storedFileKeys, undelete } from './stored-files.ts';
import { Survey } from './survey.ts';
import { compareCounts, type Suspect } from './suspect.ts';

export type Drift = Pick<Suspect, 'kind' | 'subject' | 'detail'> & { repaired: boolean };

export interface Recount {
  items: number;
  files: number;
  drift: Drift[];
  /** What looked wrong in every survey but kept changing, and so could not be judged. */
  unsettled: string[];
}

const MOST_SURVEYS = 5;

/** Far longer than the items of one transaction take to show. */
const PAUSE_MS = 250;

/**
 * Compares all that is derived with what it is derived from, and is safe while the instance is in use. A suspect is
 * drift only if two surveys in a row saw it over the very same versions. A sound table is read once.
 */
export async function recount(
  options: { repair?: boolean; onProgress?(itemsRead: number): void } = {},
): Promise<Recount> {
  const drift = new Map<string, Drift>();
  let open = new Map<string, Suspect>();

  for (let round = 1; ; round += 1) {
    const survey = await Survey.take(options.onProgress);
    const earlier = open;
    open = new Map();
    for (const suspect of await suspectsIn(survey, new Date().toISOString())) {
      const name = `${suspect.kind} ${suspect.subject}`;
      // What was sound in the first survey has been judged: only a write in flight makes it look wrong now.
      if (round > 1 && !earlier.has(name)) continue;
      if (!isSame(earlier.get(name), suspect)) {
        open.set(name, suspect);
        continue;
      }
      const outcome = options.repair ? await tryToMend(suspect) : 'left';
      const { kind, subject, detail } = drift.get(name) ?? suspect;
      drift.set(name, { kind, subject, detail, repaired: outcome === 'mended' });
      // The next survey shows whether it is sound now.
      if (outcome !== 'left') open.set(name, suspect);
    }

    if (open.size === 0 || round === MOST_SURVEYS) {
      const unsettled = [...open.keys()].filter((name) => !drift.has(name));
      return { items: survey.items, files: survey.files.size, drift: [...drift.values()], unsettled };
    }
    await pause(PAUSE_MS);
  }
}

const isSame = (earlier: Suspect | undefined, later: Suspect) =>
  earlier?.detail === later.detail && isDeepStrictEqual(earlier.witness, later.witness);

async function tryToMend(suspect: Suspect): Promise<'mended' | 'overtaken' | 'left'> {
  try {
    return (await suspect.mend?.()) ? 'mended' : 'left';
  } catch (error) {
    if (error instanceof StaleError) return 'overtaken';
    throw error;
  }
}

async function suspectsIn(survey: Survey, now: Instant): Promise<Suspect[]> {
  return [
    ...projectSuspects(survey),
    ...peopleSuspects(survey, now),
    ...(await librarySuspects(survey)),
    ...jobSuspects(survey, now),
    ...laggingIds(survey),
    ...abandonedImports(survey, now),
    ...(await missingFiles(survey)),
  ];
}

function laggingIds(survey: Survey): Suspect[] {
  return [...survey.highestIds].flatMap(([idKind, highest]) => {
    const key = LAST_ID.at(idKind);
    const stored = survey.counts(key);
    const expected = { last: Math.max(highest, stored?.last ?? 0) };
    return compareCounts({ kind: 'counter', key, stored, expected, witness: highest });
  });
}

function abandonedImports({ pendingImports }: Survey, now: Instant): Suspect[] {
  return pendingImports
    .filter((pending) => isAbandoned(pending, now))
    .map(({ id, started_at }) => ({
      kind: 'abandoned-import',
      subject: nameOf(PENDING_IMPORT.at(id)),
      detail: `an import that began at ${started_at} left hidden rows`,
      witness: id,
      async mend() {
        await clearAbandonedImports(now);
        return true;
      },
    }));
}

/** Listed after the scan, since a file is written before the item that points to it. */
async function missingFiles({ files }: Survey): Promise<Suspect[]> {
  const stored = await storedFileKeys();
  return [...files]
    .filter(([key]) => !stored.has(key))
    .map(([key, subject]) => ({
      kind: 'file',
      subject,
      detail: `${key} is missing`,
      witness: key,
      mend: () => undelete(key),
    }));
}
