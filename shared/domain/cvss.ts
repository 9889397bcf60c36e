import type { WriteUp } from './write-up.ts';

type Scored = Pick<WriteUp, 'cvss' | 'cvss_score'>;

/** The score after a change: a new vector is scored, unless the change also brings a score of its own. */
export async function scoreAfter(stored: Scored, change: Partial<Scored>): Promise<number | null> {
  const { cvss = stored.cvss, cvss_score = stored.cvss_score } = change;
  const bringsScore = cvss_score !== null && cvss_score !== stored.cvss_score;
  if (cvss === null || cvss === stored.cvss || bringsScore) return cvss_score;

  const { baseScoreOf } = await import('./cvss-score.ts');
  return baseScoreOf(cvss);
}

/** Any metric that is not a base one, so that the calculator is loaded only for a vector that needs it. */
const ADJUSTING = /\/\s*(?:E|RL|RC|CDP|TD|[CIA]R|M[A-Z]+):/i;

export async function adjustedScoreOf(cvss: string | null): Promise<number | null> {
  if (cvss === null || !ADJUSTING.test(cvss)) return null;
  const { scoresOf } = await import('./cvss-score.ts');
  return scoresOf(cvss)?.adjusted ?? null;
}
