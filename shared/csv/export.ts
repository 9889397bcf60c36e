import { mapped } from '../domain/collections.ts';
import type { AffectedHost, FindingContent } from '../domain/finding.ts';
import { riskOf } from '../domain/levels.ts';
import type { TemplateContent } from '../domain/template.ts';
import type { WriteUp } from '../domain/write-up.ts';
import {
  FINDING_COLUMNS,
  FINDING_OUTPUTS,
  inExportOrder,
  NO_SCORE,
  TEMPLATE_COLUMNS,
  TEMPLATE_OUTPUTS,
} from './columns.ts';
import { NameList, type Names } from './name-list.ts';
import { writeRules } from './rules-cell.ts';
import { markAsText, quoted } from './text-mark.ts';

type Items<Item> = AsyncIterable<Item> | Iterable<Item>;
export type Value = string | number | null;

/** What an export holds, in whichever format it is written. */
export interface Table {
  header: string[];
  rows: AsyncIterable<Value[]>;
}

/** Without it, Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = '\uFEFF';

export function findingsTable(findings: Items<FindingContent & { number: number; uuid: string }>, names: Names): Table {
  const categories = new NameList(names.categories);
  const header = inExportOrder([...FINDING_COLUMNS.map(({ name }) => name), ...FINDING_OUTPUTS]);
  return tableOf(header, findings, (finding) => ({
    ...finding,
    ...writeUpCells(finding, categories),
    affected_hosts: hostsCell(finding.affected_hosts),
  }));
}

export function templatesTable(templates: Items<TemplateContent>, names: Names): Table {
  const categories = new NameList(names.categories);
  const projectTypes = new NameList(names.project_types);
  const header = inExportOrder([...TEMPLATE_COLUMNS.map(({ name }) => name), ...TEMPLATE_OUTPUTS]);
  return tableOf(header, templates, (template) => ({
    ...template,
    ...writeUpCells(template, categories),
    project_types: projectTypes.write(template.project_types),
    scanner_rules: writeRules(template.scanner_rules),
  }));
}

function tableOf<Item, Name extends string>(
  header: Name[],
  items: Items<Item>,
  valuesOf: (item: Item) => Record<NoInfer<Name>, Value>,
): Table {
  const rows = mapped(items, (item) => {
    const values = valuesOf(item);
    return header.map((name): Value => values[name]);
  });
  return { header, rows };
}

export async function* csvOf({ header, rows }: Table): AsyncIterable<string> {
  yield `${BYTE_ORDER_MARK}${header.join(',')}\r\n`;
  for await (const row of rows) yield `${row.map(cellOf).join(',')}\r\n`;
}

function cellOf(value: Value): string {
  if (value === null || value === '') return '';
  return typeof value === 'number' ? String(value) : quoted(markAsText(value));
}

function writeUpCells(writeUp: WriteUp, categories: NameList) {
  const { cvss, cvss_score, extra_fields } = writeUp;
  return {
    risk: riskOf(writeUp),
    cvss_score: cvss_score ?? (cvss === null ? null : NO_SCORE),
    categories: categories.write(writeUp.categories),
    extra_fields: Object.keys(extra_fields).length === 0 ? null : JSON.stringify(extra_fields),
  };
}

/** One endpoint a line where that says everything, and otherwise JSON. */
function hostsCell(hosts: AffectedHost[]): string {
  const isPlain = ({ endpoint, port, protocol, description }: AffectedHost) =>
    port === null && protocol === null && description === null && !/^[[{]|[\s,;]/.test(endpoint);
  if (hosts.every(isPlain)) return hosts.map(({ endpoint }) => endpoint).join('\n');

  const filledFields = ({ endpoint, port, protocol, description }: AffectedHost) =>
    Object.fromEntries(Object.entries({ endpoint, port, protocol, description }).filter(([, value]) => value !== null));
  return JSON.stringify(hosts.map(filledFields));
}
