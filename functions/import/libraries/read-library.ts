import { ZodError } from 'zod';
import { NameList } from '../../../shared/csv/name-list.ts';
import { isFreeMap } from '../../../shared/domain/free-map.ts';
import { ratingOf } from '../../../shared/domain/levels.ts';
import { inDigits, LIMITS } from '../../../shared/domain/limits.ts';
import type { TemplateContent } from '../../../shared/domain/template.ts';
import { type CellReaders, cellReaders } from '../csv/cells.ts';
import { withVersion } from '../csv/cvss-cell.ts';
import { BadCell, badFile } from '../csv/faults.ts';
import type { CsvRows, ReadOptions } from '../csv/read-rows.ts';
import { readTemplateRows, TEMPLATES } from '../csv/read-templates.ts';
import { emptyRow, type RowInput, setField, setRating } from '../csv/row-input.ts';
import { judge } from '../csv/row-outcome.ts';
import { Remarks } from '../csv/warnings.ts';
import { levelOfScore } from '../scanners/draft/severity.ts';
import { documentsIn } from './documents.ts';
import { type Entry, filledOf, isFilled, type Library } from './library.ts';
import { pwnDoc } from './pwndoc.ts';
import { sysReptor } from './sysreptor.ts';

const LIBRARIES = [pwnDoc, sysReptor];

const UNKNOWN_FORMAT =
  "The file is not a library in a known format. The formats are: PwnDoc's YAML, SysReptor's TOML, JSON and .tar.gz, CSV and .xlsx.";

interface Reading {
  library: Library;
  language: string;
  readers: CellReaders;
  categories: NameList;
}

/** The templates of another tool's library, or of a spreadsheet. `row` counts a library's templates from 1. */
export async function readLibrary(file: Buffer, options: ReadOptions, language: string) {
  const remarks = new Remarks();
  const documents = await documentsIn(file, (sentence) => remarks.note(sentence));
  if (!documents) return readTemplateRows(file, options);

  const library = LIBRARIES.find((one) =>
    documents.some((document) => isFreeMap(document) && one.recognises(document)),
  );
  if (!library) throw badFile(UNKNOWN_FORMAT);
  if (documents.length > LIMITS.csvRows) {
    throw badFile(`The file has more than ${inDigits(LIMITS.csvRows)} templates. Split it.`);
  }

  const { names } = options;
  const reading = { library, language, readers: cellReaders(names), categories: new NameList(names.categories) };
  const result: CsvRows<TemplateContent> = { rows: [], errors: [], warnings: [] };
  for (const [index, document] of documents.entries()) {
    const row = index + 1;
    const outcome = await readTemplate(document, reading);
    if ('error' in outcome) {
      result.errors.push({ row, error: outcome.error });
      continue;
    }
    result.rows.push({ row, content: outcome.content });
    for (const lead of outcome.remarks) remarks.noteRow(lead, row);
  }
  return { ...result, warnings: remarks.sentences() };
}

async function readTemplate(document: unknown, reading: Reading) {
  const entry = entryOf(document, reading);
  if ('error' in entry) return entry;
  const outcome = await judge(inputOf(entry, reading), TEMPLATES);
  if ('error' in outcome) return outcome;

  const { content } = outcome;
  const remarks: string[] = [];
  if (!isFilled(entry.severity)) {
    const level = levelOfScore(String(content.cvss_score));
    Object.assign(content, ratingOf(level ?? 'medium'));
    remarks.push(
      level
        ? 'Templates with no rating were rated by their CVSS score'
        : 'Templates with no rating and no CVSS score were rated medium',
    );
  }
  if (entry.isInOtherLanguage) remarks.push(`Templates with no text in "${reading.language}" keep their main language`);
  if (entry.hasImages) remarks.push('Templates hold no images, so those of these templates were left out');
  return { content, remarks };
}

function entryOf(document: unknown, { library, language }: Reading): Entry | { error: string } {
  try {
    return library.read(document, language);
  } catch (error) {
    if (!(error instanceof ZodError)) throw error;
    const [{ path = [], message = '' } = {}] = error.issues;
    const cause = path.length === 0 ? '' : `: ${path.join('.')} ${message.replace(/^Invalid input.*/, 'is not valid')}`;
    return { error: `The entry is not a ${library.name} template${cause}.` };
  }
}

function inputOf({ fields, severity, labels, extras }: Entry, { readers, categories }: Reading): RowInput {
  const row = emptyRow();
  for (const { name } of TEMPLATES.columns) {
    const text = fields[name] ?? '';
    if (text instanceof BadCell) setField(row, name, text);
    else if (isFilled(text)) setField(row, name, readers[name](name === 'cvss' ? withVersion(text) : text));
  }

  // One without a rating gets its own once its score is known.
  setRating(row, severity?.trim() || 'medium');

  const named = labels.filter((label) => /\p{L}/u.test(label)).map((label) => categories.read(label));
  row.input.categories = [...new Set(named.flatMap((found) => ('ids' in found ? found.ids : [])))];
  row.input.extra_fields = filledOf(extras);
  return row;
}
