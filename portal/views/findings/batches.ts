import { ApiError, asError } from '../../api/api-error.ts';
import { counted, formatCount } from '../../text/format.ts';

/** Half of what the API takes at once, which keeps a URL well within 8 KB and lets the progress move. */
const BATCH = 100;

export interface BatchAnswer {
  not_found: string[];
  refused?: { uuid: string; message: string }[];
}

/** What became of each item. They are in exactly one of these lists. */
export interface Outcome<Item> {
  done: Item[];
  gone: Item[];
  refused: { item: Item; message: string }[];
  /** Sent, but the answer was lost or the server failed part-way. */
  unsure: Item[];
  untouched: Item[];
  error?: Error;
}

interface Control {
  size?: number;
  stop?: AbortSignal;
  onProgress?(share: number): void;
}

const changedNothing = (error: unknown) => error instanceof ApiError && error.status >= 400 && error.status < 500;

/** A request on its way cannot be called back, so a stop waits for its answer and only holds back the next. */
export async function sendInBatches<Item extends { uuid: string }>(
  items: Item[],
  send: (ids: string) => Promise<BatchAnswer>,
  { size = BATCH, stop, onProgress }: Control = {},
): Promise<Outcome<Item>> {
  const outcome: Outcome<Item> = { done: [], gone: [], refused: [], unsure: [], untouched: [...items] };
  while (outcome.untouched.length > 0 && !stop?.aborted) {
    onProgress?.(1 - outcome.untouched.length / items.length);
    const batch = outcome.untouched.splice(0, size);
    try {
      const { not_found, refused = [] } = await send(batch.map(({ uuid }) => uuid).join(','));
      for (const item of batch) {
        const refusal = refused.find(({ uuid }) => uuid === item.uuid);
        if (refusal) outcome.refused.push({ item, message: refusal.message });
        else outcome[not_found.includes(item.uuid) ? 'gone' : 'done'].push(item);
      }
    } catch (error) {
      outcome[changedNothing(error) ? 'untouched' : 'unsure'].unshift(...batch);
      return { ...outcome, error: asError(error) };
    }
  }
  return outcome;
}

/** `100 findings updated. Stopped: 150 left unchanged.` */
export function describe({ done, gone, refused, unsure, untouched, error }: Outcome<unknown>, verb: string): string {
  const about = (items: unknown[], rest: string) => items.length > 0 && `${formatCount(items.length)} ${rest}.`;
  const wasStopped = !error && untouched.length > 0;
  return [
    wasStopped && 'Stopped.',
    (done.length > 0 || !error) && `${counted(done.length, 'finding')} ${verb}.`,
    about(gone, 'no longer existed'),
    about(refused, 'refused'),
    about(unsure, `may or may not have been ${verb}`),
    about(untouched, 'left unchanged'),
    error?.message,
  ]
    .filter(Boolean)
    .join(' ');
}
