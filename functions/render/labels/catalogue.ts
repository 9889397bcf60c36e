import type { Language } from '../../../shared/domain/settings.ts';
import type { Day } from '../../../shared/domain/time.ts';
import { de } from './de.ts';
import { en, type Labels } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import { pt } from './pt.ts';

/** All but English are machine-made translations. */
const CATALOGUE: Record<Language, Labels> = { en, de, fr, es, pt };

export interface Wording extends Labels {
  /** `5 March 2026`, which no reader takes for May. */
  day(day: Day | null): string;
  days(start: Day | null, end: Day | null): string;
}

export function wordingIn(language: Language): Wording {
  const labels = CATALOGUE[language];
  const format = new Intl.DateTimeFormat(labels.locale, { dateStyle: 'long', timeZone: 'UTC' });
  const day = (given: Day | null) => (given === null ? '' : format.format(new Date(given)));

  function days(start: Day | null, end: Day | null): string {
    if (start === end) return day(start);
    if (start === null) return labels.until(day(end));
    if (end === null) return labels.from(day(start));
    return labels.between(day(start), day(end));
  }
  return { ...labels, day, days };
}
