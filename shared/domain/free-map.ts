import type { FieldErrors } from './failure.ts';
import { inDigits, LIMITS } from './limits.ts';
import { jsonBytes } from './text.ts';

/** A user's own keys and JSON values. */
export type FreeMap = Record<string, unknown>;

export function isFreeMap(value: unknown): value is FreeMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}

/** The limit that a map breaks, as the end of a sentence. Depth comes first, since it would overflow `stringify`. */
export function brokenMapLimit(map: FreeMap): string | undefined {
  if (isDeeperThan(map, LIMITS.mapDepth)) return `must not be more than ${LIMITS.mapDepth} levels deep`;
  if (jsonBytes(map) > LIMITS.mapBytes) return `must not be larger than ${inDigits(LIMITS.mapBytes)} bytes as JSON`;
  return undefined;
}

/** For a map that is the result of merging, which no schema has seen. */
export function mapErrors(field: string, map: FreeMap): FieldErrors {
  const broken = brokenMapLimit(map);
  return broken ? { [field]: [`The ${field} field ${broken}.`] } : {};
}

/** The keys under which a map holds such a thing as `cve` or `reference`: in any case, singular or plural. */
export const keysNaming = (map: FreeMap, name: string): string[] =>
  Object.keys(map).filter((key) => [name, `${name}s`].includes(key.trim().toLowerCase()));

/** Scans write lists and spreadsheets write text, but a user may have put anything there. */
export function extraTexts(map: FreeMap, name: string): string[] {
  const values = keysNaming(map, name).flatMap((key) => map[key]);
  return values.flatMap((value) => (typeof value === 'string' || typeof value === 'number' ? String(value) : []));
}
