import { ApiError } from '../../../shared/api-client/api-error.ts';
import { inDigits } from '../../../shared/domain/limits.ts';
import { CommandError } from '../command-error.ts';
import { counted, type Outcome } from '../outcome.ts';
import { showProgress } from '../progress.ts';
import { describeRefusal } from '../refusal.ts';

const KINDS = ['client', 'template', 'project', 'finding'] as const;
type Kind = (typeof KINDS)[number];

/** A thing of the source, as a person would look for it. */
export interface Subject {
  kind: Kind;
  name: string;
  /** Its id or uuid there. */
  id: string;
}

type Counts = Record<'copied' | 'already_there' | 'failed', number>;

const noCounts = (): Counts => ({ copied: 0, already_there: 0, failed: 0 });

/** A key that is refused, or a server that stays busy or silent, would fail every other item too. */
const FATAL_STATUSES = [0, 401, 429, 502, 503, 504];

export const concernsOneItem = (error: unknown): error is ApiError =>
  error instanceof ApiError && !FATAL_STATUSES.includes(error.status);

const NAMED_AT_MOST = 5;

/** What a run has copied, and what it could not. */
export class Ledger {
  readonly #counts = { client: noCounts(), template: noCounts(), project: noCounts(), finding: noCounts() };
  readonly #faults: { subject?: Subject; reason: string }[] = [];
  readonly #omissions = new Map<string, Subject[]>();
  #isStopped = false;
  stage = '';

  count(kind: Kind, outcome: keyof Counts): void {
    this.#counts[kind][outcome] += 1;
    const { copied, already_there, failed } = this.#counts[kind];
    showProgress(`${this.stage}: ${counted(copied + already_there + failed, kind)} so far`);
  }

  /** Something that should have come, and did not. */
  fault(reason: string, subject?: Subject): void {
    this.#faults.push({ subject, reason });
  }

  /** Something that a copy cannot bring, such as a client's users. */
  omit(what: string, subject: Subject): void {
    const subjects = this.#omissions.get(what) ?? [];
    subjects.push(subject);
    this.#omissions.set(what, subjects);
  }

  /** One item that cannot be read or stored does not stop the others. */
  async attempt<Result>(subject: Subject, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.#isStopped) throw new CommandError('The copy has stopped.');
    try {
      return await work();
    } catch (error) {
      if (!concernsOneItem(error)) throw error;
      this.fail(subject, describeRefusal(error));
      return undefined;
    }
  }

  fail(subject: Subject, reason: string): void {
    this.count(subject.kind, 'failed');
    this.fault(reason, subject);
  }

  /** Ends the work that other projects still have under way. */
  stop(): void {
    this.#isStopped = true;
  }

  outcome(dryRun: boolean): Outcome {
    const faults = this.#faults.map(
      ({ subject, reason }) => `Fault: ${subject ? `${describe(subject)}: ` : ''}${reason}`,
    );
    const omissions = [...this.#omissions].map(([what, subjects]) => `Left out: ${what}, of ${someOf(subjects)}.`);
    const totals = KINDS.map((kind) => {
      const { copied, already_there, failed } = this.#counts[kind];
      const done = `${counted(copied, kind)} ${dryRun ? 'to copy' : 'copied'}`;
      return `${done}, ${inDigits(already_there)} already there, ${inDigits(failed)} failed.`;
    });
    return {
      result: {
        dry_run: dryRun,
        ...Object.fromEntries(KINDS.map((kind) => [`${kind}s`, this.#counts[kind]])),
        faults: this.#faults.map(({ subject, reason }) => ({ ...subject, reason })),
        left_out: [...this.#omissions].map(([what, of]) => ({ what, of })),
      },
      lines: [...omissions, ...faults, ...totals, ...(dryRun ? ['This was a dry run: nothing was stored.'] : [])],
      faulty: faults.length > 0,
    };
  }
}

const describe = ({ kind, name, id }: Subject) => `${kind} "${name}" (${id})`;

function someOf(subjects: Subject[]): string {
  const named = subjects.slice(0, NAMED_AT_MOST).map(describe).join(', ');
  return subjects.length > NAMED_AT_MOST ? `${named} and ${inDigits(subjects.length - NAMED_AT_MOST)} more` : named;
}
