import { LEVELS, type Level } from '../../../../shared/domain/levels.ts';
import { numberIn } from './cvss.ts';

const INFORMATIONAL = ['info', 'information', 'none', 'log', 'unknown'];

export const rankOf = (level: Level): number => LEVELS.indexOf(level);

/** A level by its name, or by one of a tool's own words (in lower case). */
export function levelNamed(name: string, words: Record<string, Level> = {}): Level | undefined {
  const word = name.toLowerCase();
  if (Object.hasOwn(words, word)) return words[word];
  if (word === 'moderate') return 'medium';
  return INFORMATIONAL.includes(word) ? 'informational' : LEVELS.find((level) => level === word);
}

/** A level on a scale of five steps, where `lowest` is informational. */
export function levelNumbered(text: string, lowest: number): Level | undefined {
  return LEVELS[(numberIn(text) ?? Number.NaN) - lowest];
}

/** For a field that holds a step of such a scale in some files and a word in others. */
export const levelNumberedOrNamed = (text: string, lowest: number): Level | undefined =>
  levelNumbered(text, lowest) ?? levelNamed(text);

export function levelOfScore(text: string): Level | undefined {
  const score = numberIn(text);
  if (score === undefined) return undefined;
  if (score >= 9) return 'critical';
  if (score >= 7) return 'high';
  if (score >= 4) return 'medium';
  return score > 0 ? 'low' : 'informational';
}

/** For a field that holds a score in some files and a word in others. */
export const levelOfScoreOrName = (text: string): Level | undefined => levelOfScore(text) ?? levelNamed(text);
