import { ApiError } from '../../shared/api-client/api-error.ts';
import { Failure } from '../../shared/domain/failure.ts';
import { inDigits } from '../../shared/domain/limits.ts';
import { StartError, systemCode } from '../local/start-error.ts';
import { CommandError } from './command-error.ts';
import { endProgress } from './progress.ts';
import { describeRefusal } from './refusal.ts';

const EXIT_CODES = { done: 0, failed: 1, faults: 2 } as const;

export interface Outcome {
  /** What `--json` prints. */
  result: object;
  /** The same, for people. */
  lines: string[];
  /** The command did its work, and found something wrong. */
  faulty?: boolean;
}

/** Lines may quote a file or a server, whose text must not drive the terminal. */
export const printable = (line: string) => line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');

/** The result goes to stdout, and all else to stderr. */
export async function present({ json }: { json?: boolean }, work: () => Promise<Outcome>): Promise<void> {
  try {
    const { result, lines, faulty } = await work().finally(endProgress);
    console.log(json ? JSON.stringify(result) : lines.map(printable).join('\n'));
    process.exitCode = faulty ? EXIT_CODES.faults : EXIT_CODES.done;
  } catch (error) {
    const message = explain(error);
    console.error(message === undefined ? error : printable(message));
    if (json) console.log(JSON.stringify({ error: message ?? String(error) }));
    process.exitCode = EXIT_CODES.failed;
  }
}

/** Nothing for a bug, which is shown with its stack. */
export function explain(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error instanceof CommandError || error instanceof StartError) return error.message;
  if (error instanceof ApiError) return describeRefusal(error);
  if (error instanceof Failure) return [error.message, explain(error.cause)].join(' ').trim();
  if ('$metadata' in error || error.name === 'CredentialsProviderError') return `${error.name}: ${error.message}`;
  return typeof systemCode(error) === 'string' && 'syscall' in error ? error.message : undefined;
}

export const counted = (count: number, thing: string): string => `${inDigits(count)} ${thing}${count === 1 ? '' : 's'}`;
