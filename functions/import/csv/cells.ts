import { type Field, NO_SCORE } from '../../../shared/csv/columns.ts';
import { NameList, type Names } from '../../../shared/csv/name-list.ts';
import { readRules } from '../../../shared/csv/rules-cell.ts';
import { recordOf } from '../../../shared/domain/collections.ts';
import { FINDING_STATUSES, REMEDIATION_STAGES } from '../../../shared/domain/finding.ts';
import { TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { LEVELS, type Level } from '../../../shared/domain/levels.ts';
import { readDueDate } from './date-cell.ts';
import { BadCell, excerpt, someOf } from './faults.ts';
import { readHosts } from './hosts-cell.ts';

/** From a filled cell to the value that the JSON routes would be sent, or a `BadCell`. */
export type CellReaders = Record<Field, (cell: string) => unknown>;

const verbatim = (cell: string) => cell;

export function cellReaders(names: Names): CellReaders {
  return {
    title: verbatim,
    reference: verbatim,
    ...recordOf(TEXT_FIELDS, () => verbatim),
    cvss: verbatim,
    impact: (cell) => readLevel('impact', cell),
    probability: (cell) => readLevel('probability', cell),
    status: readStatus,
    remediation_stage: readStage,
    cvss_score: readScore,
    due_date: readDueDate,
    affected_hosts: readHosts,
    extra_fields: readJsonObject,
    categories: idsReader('categories', new NameList(names.categories)),
    project_types: idsReader('project_types', new NameList(names.project_types)),
    scanner_rules: readScannerRules,
  };
}

const wordOf = (text: string) => text.toLowerCase().replace(/[\s\p{Cf}_-]/gu, '');

function readChoice<Choice extends string>(label: string, choices: readonly Choice[], cell: string): Choice | BadCell {
  const word = wordOf(cell);
  const choice = choices.find((candidate) => wordOf(candidate) === word);
  return choice ?? new BadCell(`Invalid ${label}: ${excerpt(cell)}. Must be one of: ${choices.join(', ')}`);
}

const OTHER_LEVEL_WORDS = new Map<string, Level>([
  ['info', 'informational'],
  ['information', 'informational'],
  ['none', 'informational'],
  ['bestpractice', 'informational'],
  ['bestpractices', 'informational'],
  ['moderate', 'medium'],
  ['med', 'medium'],
]);

export function readLevel(column: string, cell: string): Level | BadCell {
  return OTHER_LEVEL_WORDS.get(wordOf(cell)) ?? readChoice(`${column} level`, LEVELS, cell);
}

const readStatus = (cell: string) => readChoice('status', FINDING_STATUSES, cell);

/** `not_started` is what a project's statistics call a finding with no stage. */
const readStage = (cell: string) =>
  wordOf(cell) === 'notstarted' ? null : readChoice('remediation_stage', REMEDIATION_STAGES, cell);

function readScore(cell: string): number | null | BadCell {
  const text = cell.trim().toLowerCase();
  if (text === NO_SCORE) return null;
  // No score reaches 1,000, so a comma can only be a decimal one.
  if (/^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/.test(text)) return Number(text.replace(',', '.'));
  return new BadCell(`Invalid cvss_score: ${excerpt(cell)}. Must be a number from 0 to 10.`);
}

function readJsonObject(cell: string): unknown {
  try {
    const value: unknown = JSON.parse(cell);
    if (typeof value === 'object' && !Array.isArray(value)) return value;
    return new BadCell('The extra_fields field must be a JSON object.');
  } catch {
    return new BadCell('The extra_fields field is not valid JSON.');
  }
}

function readScannerRules(cell: string): unknown {
  try {
    return readRules(cell);
  } catch {
    return new BadCell('The scanner_rules field is not valid JSON.');
  }
}

const idsReader = (column: keyof Names, list: NameList) => (cell: string) => {
  const result = list.read(cell);
  if ('ids' in result) return result.ids;
  const { word, candidates } = result;
  if (candidates.length === 0) return new BadCell(`Invalid ${column}: none has the id or name ${excerpt(word)}.`);
  return new BadCell(`Ambiguous ${column}: ${excerpt(word)} is the name of ids ${someOf(candidates)}. Give the id.`);
};
