import { addressOf } from '../../shared/api-client/request.ts';
import type { RouteEntry } from '../../shared/api-client/route-table.ts';
import type { AnyInput } from '../../shared/api-client/types.ts';
import { LIMITS } from '../../shared/domain/limits.ts';
import { stored } from '../state/stored.ts';
import { ApiError } from './api-error.ts';

/** The idempotency key of each POST whose answer this tab has not heard, by what it was meant to do. */
const unanswered = stored<Record<string, string>>('sessionStorage', 'unanswered');

/** Serves alone where the browser's storage is blocked. */
let keys = unanswered.read() ?? {};

function keep(kept: [intent: string, key: string][]): void {
  keys = Object.fromEntries(kept);
  unanswered.write(keys);
}

const forget = (matches: (intent: string) => boolean) => keep(Object.entries(keys).filter(([one]) => !matches(one)));

/** A report asked for after a change is a new one, though the request is the same. */
export function forgetUnansweredReports(): void {
  forget((intent) => intent.endsWith('/reports'));
}

const SAVED_EARLIER =
  'Your earlier try was saved, though its answer got lost, and what you have here differs from it. ' +
  'Look at that one first. Saving again makes a second.';

const FILE_SAVED_EARLIER =
  'Your earlier try with this file went through, though its answer got lost. Look at that first. Sending it again stores it twice.';

/**
 * Sends a POST with the key of the last unanswered try at the same thing, also after a reload. The body is no part of
 * "the same thing": someone who corrects a word before trying again does not mean to make a second finding.
 */
export async function sendOnce<Result>(
  route: RouteEntry,
  input: AnyInput,
  send: (idempotencyKey: string) => Promise<Result>,
): Promise<Result> {
  const { file } = input;
  const intent = addressOf(route, input) + (file ? ` ${file.size} ${file.name}` : '');
  const key = keys[intent] ?? crypto.randomUUID();
  const settle = () => forget((one) => one === intent);

  keep([...Object.entries(keys), [intent, key]]);
  try {
    const result = await send(key);
    settle();
    return result;
  } catch (error) {
    // After any other failure the key stays: a refusal of this try says nothing about an earlier one.
    if (!(error instanceof ApiError && 'Idempotency-Key' in error.fields)) throw error;
    settle();
    // A large file has a new id each time that it is chosen, so the API cannot tell that it is the same.
    if (file && file.size > LIMITS.directUploadBytes) throw new ApiError(409, FILE_SAVED_EARLIER);
    if (route.creates) throw new ApiError(409, SAVED_EARLIER);
    return sendOnce(route, input, send);
  }
}
