import type Docxtemplater from 'docxtemplater';
import { CONTENTS, FINDINGS, findingPlaceholder, REPORT_PLACEHOLDERS } from './placeholders.ts';

export type Part = Docxtemplater.DXT.Part;

export const isSection = (part: Part): boolean => part.module === 'loop';

const repeatsFindings = (part: Part): boolean => isSection(part) && !part.inverted && part.value.trim() === FINDINGS;

const LONGEST_QUOTED_NAME = 100;

/** A sentence for each placeholder that cannot be filled. */
export function faultsIn(parts: Part[], inFinding = false): string[] {
  return parts
    .filter(({ type }) => type === 'placeholder')
    .flatMap((part) => faultOf(part, inFinding) ?? faultsIn(part.subparsed ?? [], inFinding || repeatsFindings(part)));
}

function faultOf(part: Part, inFinding: boolean): string | undefined {
  const name = part.value.trim();
  const quoted = name.slice(0, LONGEST_QUOTED_NAME);
  // The library would insert such a value as XML, and so let a finding's text write markup.
  if (part.module === 'rawxml') return `The placeholder {{@${quoted}}} is unknown: leave out the @.`;
  if (findingPlaceholder(name)) {
    return inFinding ? undefined : `The placeholder {{${quoted}}} must lie between {{#findings}} and {{/findings}}.`;
  }
  if (name !== CONTENTS && !REPORT_PLACEHOLDERS.has(name)) return `The placeholder {{${quoted}}} is unknown.`;
  if (inFinding && [FINDINGS, CONTENTS].includes(name)) {
    return `The placeholder {{${name}}} must not lie between {{#findings}} and {{/findings}}.`;
  }
  return undefined;
}

/** At most how many characters the template has once its text is filled in and its sections are repeated. */
export function filledLength(parts: Part[], findings: number, longestText: (name: string) => number): number {
  function lengthOf(part: Part): number {
    if (part.type !== 'placeholder') return part.value.length;
    if (!isSection(part)) return longestText(part.value.trim());
    return filledLength(part.subparsed ?? [], findings, longestText) * (repeatsFindings(part) ? findings : 1);
  }
  return parts.reduce((sum, part) => sum + lengthOf(part), 0);
}
