import { someOf } from './faults.ts';
import { hasOurName, type Layout, type Slot } from './layout.ts';

/** What was noticed while a file was read. */
export interface Remarks {
  /** Whole sentences. */
  notes: Set<string>;
  extraHeaders: Set<string>;
  /** Row numbers. */
  repeatedHeaders: number[];
  swallowing: number[];
}

export function warningsOf({ slots }: Layout, remarks: Remarks): string[] {
  const { notes, extraHeaders, repeatedHeaders, swallowing } = remarks;
  const warnings = slots.flatMap(howItWasRead);
  for (const header of extraHeaders) warnings.push(`The column "${header}" went to extra_fields, as text.`);

  warnings.push(...notes);
  if (repeatedHeaders.length > 0) {
    warnings.push(`Rows that repeat the header were skipped: ${someOf(repeatedHeaders)}.`);
  }
  if (swallowing.length > 0) {
    const cause = 'A cell holds lines that look like rows of their own, so a quote may have been left open';
    warnings.push(`${cause}. Check these rows: ${someOf(swallowing)}.`);
  }
  return warnings;
}

function howItWasRead(slot: Slot): string[] {
  const { header, target } = slot;
  if (target === 'severity') {
    return [`The column "${header}" was read as impact, and probability was chosen so that the risk equals it.`];
  }
  if (target === 'extra' || target === 'nowhere' || hasOurName(slot)) return [];
  return [`The column "${header}" was read as ${target}.`];
}
