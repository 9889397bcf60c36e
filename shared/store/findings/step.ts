import type { Finding, FindingDraft, FindingSummary } from '../../domain/finding.ts';
import { asChanged, asCreated, type Changer, type Changes, wantsDueDate } from '../../domain/finding-change.ts';
import type { Project } from '../../domain/project.ts';
import type { Instant } from '../../domain/time.ts';
import { lazy } from '../../runtime/lazy.ts';
import { loadSlaDays } from '../settings.ts';

declare const ruled: unique symbol;

/**
 * One version of a finding and the next. A pair of summaries leaves the text as it is. The store takes nothing else,
 * and only this file makes one, so no route can pass by the project's rules.
 */
export interface Step<Stored extends FindingSummary = FindingSummary> {
  before: Stored | undefined;
  after: Stored;
  /** Not always the finding's `updated_at`, which stays when only staff-only fields change. */
  at: Instant;
  [ruled]: true;
}

const stepOf = <Stored extends FindingSummary>(before: Stored | undefined, after: Stored, at: Instant) =>
  ({ before, after, at }) as Step<Stored>;

/** The way to change a project's findings. It reads the settings only if a finding needs a due date, and then once. */
export function rulesOf(project: Project, by: Changer, now: Instant) {
  const slaDays = lazy(() => loadSlaDays(project));
  const circumstances = async (needsDays: boolean) => ({
    project,
    by,
    now,
    slaDays: needsDays ? await slaDays() : null,
  });

  return {
    async change<Stored extends FindingSummary>(before: Stored, changes: Changes): Promise<Step<Stored>> {
      return stepOf(before, asChanged(before, changes, await circumstances(wantsDueDate(before, changes))), now);
    },

    /** `place` gives the drafts their numbers, and is not called if any is refused. */
    async create(
      drafts: FindingDraft[],
      place: (created: ReturnType<typeof asCreated>[]) => Promise<Finding[]>,
    ): Promise<Step<Finding>[]> {
      const at = await circumstances(drafts.some((draft) => wantsDueDate(undefined, draft)));
      const placed = await place(drafts.map((draft) => asCreated(draft, at)));
      return placed.map((finding) => stepOf(undefined, finding, now));
    },
  };
}

export type Rules = ReturnType<typeof rulesOf>;
