import { invalid } from './failure.ts';
import { inDigits, LIMITS } from './limits.ts';
import { jsonBytes } from './text.ts';

export const POSITIONS = ['before', 'after'] as const;

/** A chapter of a report, such as the method or an appendix. It stands before or after the findings. */
export interface Section {
  title: string;
  body: string | null;
  position: (typeof POSITIONS)[number];
}

/** What a report says beside its findings. */
export interface Narrative {
  executive_summary: string | null;
  sections: Section[];
}

export function assertNarrativeFits(narrative: Narrative, field: string): void {
  if (jsonBytes(narrative) > LIMITS.narrativeBytes) {
    throw invalid(field, `A narrative must not be larger than ${inDigits(LIMITS.narrativeBytes)} bytes as JSON.`);
  }
}
