import {
  type Column,
  FINDING_COLUMNS,
  FINDING_OUTPUTS,
  type Field,
  TEMPLATE_OUTPUTS,
} from '../../../shared/csv/columns.ts';
import { isBlank } from '../../../shared/csv/text-mark.ts';
import { inDigits, LIMITS } from '../../../shared/domain/limits.ts';
import { fitsCharacters } from '../../../shared/domain/text.ts';
import { badFile, excerpt, someOf } from './faults.ts';
import { isStaffOnlyHeader, meaningOf, RANKS } from './header-names.ts';
import { type Tool, type ToolColumn, toolOf } from './tools.ts';

export interface Slot extends Omit<ToolColumn, 'target' | 'keptAs'> {
  /** As the file spells it, and distinct from all others. */
  header: string;
  /** Where the column's cells go. */
  target: Field | 'severity' | 'extra' | 'nowhere';
  rank: number;
}

/** What each column of one file means. */
export interface Layout {
  slots: Slot[];
  /** Assay's own export, whose cells are taken as they stand. */
  isExport: boolean;
  /** Only in our own CSV is a leading apostrophe a mark. Elsewhere `'--` is a tester's payload. */
  hasTextMarks: boolean;
  tool: Tool | undefined;
  /** Another tool's file, with one severity for our two levels, and statuses of its own. */
  bySeverity: boolean;
}

const MOST_COLUMNS = 1000;

/** A template's export has only `risk` to show for itself, which other files have too: it is known by its other columns. */
const EXPORT_SIGNATURES = [
  FINDING_OUTPUTS,
  [...TEMPLATE_OUTPUTS, 'poc', 'risks', 'cvss_score', 'categories', 'extra_fields', 'project_types'],
];

export function layoutOf(cells: string[], columns: Column[], isCsv: boolean): Layout {
  const headers = headersOf(cells);
  const isExport = EXPORT_SIGNATURES.some((names) => names.every((name) => headers.includes(name)));
  const tool = toolOf(headers);
  const slots = headers.map((header): Slot => {
    const isOutput = isExport && FINDING_OUTPUTS.some((name) => name === header);
    if (isOutput) return { header, target: 'nowhere', rank: RANKS.own };
    const slot = slotOf(header, columns, tool);
    return slot.target === 'reference' && !isExport ? { ...slot, target: 'extra' } : slot;
  });

  const bySeverity = placeSeverity(slots);
  for (const { name } of columns) settleRivals(slots, name);
  settleRivals(slots, 'severity');
  assertRequired(slots, bySeverity);
  leaveOutStaffOnly(slots);
  numberRepeats(slots);
  return { slots, isExport, hasTextMarks: isExport && isCsv, tool, bySeverity };
}

export function hasRequiredColumns(cells: string[]): boolean {
  const slots = cells.map((header) => slotOf(header, FINDING_COLUMNS));
  return missingFrom(slots, placeSeverity(slots)).length === 0;
}

function slotOf(header: string, columns: Column[], tool?: Tool): Slot {
  const meaning = meaningOf(header);
  const { target = meaning?.field, keptAs = header, ...particulars } = tool?.columns.get(header.toLowerCase()) ?? {};
  const isTaken = target === 'severity' || columns.some(({ name }) => name === target);
  const rank = meaning?.rank ?? RANKS.otherTools;
  return { ...particulars, header: keptAs, target: target !== undefined && isTaken ? target : 'extra', rank };
}

function headersOf(cells: string[]): string[] {
  const width = cells.findLastIndex((cell) => !isBlank(cell)) + 1;
  if (width > MOST_COLUMNS) throw badFile(`The file has more than ${inDigits(MOST_COLUMNS)} columns.`);

  const headers = cells.slice(0, width).map((cell) => cell.trim());
  const tooLong = headers.find((header) => !fitsCharacters(header, LIMITS.nameCharacters));
  if (tooLong !== undefined) {
    throw badFile(`The header "${excerpt(tooLong)}" is longer than ${LIMITS.nameCharacters} characters.`);
  }
  return headers.map((header, index) => (isBlank(header) ? `Column ${index + 1}` : header));
}

const has = (slots: Slot[], wanted: Slot['target']) => slots.some(({ target }) => target === wanted);

/** Says whether the severity gives both levels. */
function placeSeverity(slots: Slot[]): boolean {
  // A column that is read as another field gives way to one that has that field's name.
  const redirect = (from: Slot['target'], target: Slot['target']) => {
    for (const slot of slots.filter((one) => one.target === from)) {
      Object.assign(slot, { target, rank: Math.max(slot.rank, RANKS.otherTools) });
    }
  };
  if (!has(slots, 'severity')) return false;
  const hasProbability = has(slots, 'probability');
  if (hasProbability) redirect('severity', 'impact');
  else redirect('impact', 'risks');
  return !hasProbability;
}

const REQUIRED: Slot['target'][] = ['title', 'impact', 'probability', 'severity'];

/** Our own name wins over another tool's, and that over an everyday one. Between equals, nothing says which was meant. */
function settleRivals(slots: Slot[], target: Slot['target']): void {
  const rivals = slots.filter((slot) => slot.target === target);
  const best = Math.min(...rivals.map(({ rank }) => rank));
  const addsUp = target === 'affected_hosts';
  const winners = rivals.filter(({ rank }) => rank === best || (addsUp && rank < RANKS.people));
  const isGuessAllowed = best === RANKS.people && !REQUIRED.includes(target);
  if (!addsUp && winners.length > 1 && !isGuessAllowed) {
    const headers = someOf(winners.map(({ header }) => `"${header}"`));
    throw badFile(`More than one column gives the ${target}: ${headers}. Rename or remove all but one.`);
  }
  const kept = addsUp ? winners : winners.slice(0, 1);
  for (const slot of rivals.filter((rival) => !kept.includes(rival))) {
    slot.target = 'extra';
    // Beside a `CVSS vector`, the `CVSS` column often holds the score.
    if (target === 'cvss') slot.standsInFor = target;
  }
}

function missingFrom(slots: Slot[], bySeverity: boolean): Field[] {
  const required: Field[] = bySeverity ? ['title'] : ['title', 'impact', 'probability'];
  return required.filter((field) => !has(slots, field));
}

function assertRequired(slots: Slot[], bySeverity: boolean): void {
  const missing = missingFrom(slots, bySeverity);
  if (missing.length === 0) return;

  const found = someOf(slots.map(({ header }) => `"${excerpt(header)}"`));
  const advice = missing.at(-1) === 'title' ? '' : ' One severity column may stand for both levels.';
  throw badFile(`The file has no ${missing.join(' column and no ')} column.${advice} Its columns are: ${found}.`);
}

/** After the rivals are settled, since a loser goes to `extra_fields` too. */
function leaveOutStaffOnly(slots: Slot[]): void {
  for (const slot of slots) {
    if (slot.target === 'extra' && isStaffOnlyHeader(slot.header)) slot.target = 'nowhere';
  }
}

function numberRepeats(slots: Slot[]): void {
  const taken = new Set<string>();
  for (const slot of slots.filter(({ target }) => target === 'extra')) {
    const { header } = slot;
    for (let count = 2; taken.has(slot.header); count++) slot.header = `${header} (${count})`;
    taken.add(slot.header);
  }
}
