import type { Progress } from '../../shared/api-client/types.ts';

const { stderr } = process;

/** A terminal has one line rewritten. A log gets a line now and then, and none from a quick command. */
const INTERVAL_MS = stderr.isTTY ? 100 : 5000;
const CLEAR_LINE = '\r\u001b[K';

let shownAt = stderr.isTTY ? 0 : Date.now();

export function showProgress(text: string): void {
  if (Date.now() - shownAt < INTERVAL_MS) return;
  shownAt = Date.now();
  stderr.write(stderr.isTTY ? `${CLEAR_LINE}${text.slice(0, stderr.columns - 1)}` : `${text}\n`);
}

export function endProgress(): void {
  if (stderr.isTTY) stderr.write(CLEAR_LINE);
}

/** For one long wait, of which nothing is known but its length. */
export const whileWaiting = <T>(text: string, work: Promise<T>): Promise<T> => following(text, () => work);

const BAR_WIDTH = 20;

const barOf = (share: number) => `[${'#'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-')}]`;

/** For a call that tells how far it has come. */
export async function following<T>(text: string, work: (onProgress: (progress: Progress) => void) => Promise<T>) {
  const start = Date.now();
  let state = '';
  const timer = setInterval(() => showProgress(`${text}${state} (${Math.round((Date.now() - start) / 1000)} s)`), 500);
  try {
    return await work(({ stage, share }) => {
      state = share ? ` ${barOf(share)} ${Math.floor(share * 100)}% ${stage === 'sending' ? 'sent' : 'done'}` : '';
    });
  } finally {
    clearInterval(timer);
  }
}
