export interface Cvss {
  vector: string | null;
  score: number | null;
}

const VECTOR = /(CVSS:[34]\.\d\/)?(AV:[A-Z](?:\/[A-Za-z]{1,3}:[A-Za-z]{1,5}){5,31})/;

/** The number at the start of a text such as `7.5`, `7,5` or `7.5 (AV:N/…)`. */
export function numberIn(text: string): number | undefined {
  const digits = /^-?\d+([.,]\d+)?/.exec(text)?.[0];
  return digits === undefined ? undefined : Number(digits.replace(',', '.'));
}

/** Tools wrap a vector in other text, and leave out the prefix that version 3 needs. */
function vectorIn(text: string, version3: string): string | null {
  const [, prefix, metrics] = VECTOR.exec(text) ?? [];
  if (metrics === undefined) return null;
  if (metrics.includes('/Au:')) return metrics;
  return (prefix ?? `CVSS:${metrics.includes('/AT:') ? '4.0' : version3}/`) + metrics;
}

/** Tools write 0 where they have no score. */
export const cvssScore = (given: number): number | null =>
  given > 0 && given <= 10 ? Math.round(given * 10) / 10 : null;

/** The first rating that says anything. A vector and a score of different versions are never mixed. */
export function firstCvss(...ratings: [vector: string, score: string, version3?: string][]): Cvss | undefined {
  for (const [vectorText, scoreText, version3 = '3.0'] of ratings) {
    const vector = vectorIn(vectorText, version3);
    const score = cvssScore(numberIn(scoreText) ?? 0);
    if (vector !== null || score !== null) return { vector, score };
  }
  return undefined;
}
