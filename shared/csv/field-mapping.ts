import { type Column, FINDING_COLUMNS, TEMPLATE_COLUMNS } from './columns.ts';

function describe({ description, aliases = [], everydayNames = [] }: Column): string {
  const headers = [...aliases, ...everydayNames];
  return headers.length === 0 ? description : `${description} May also be headed: ${headers.join(', ')}.`;
}

function mappingOf(columns: Column[]): Record<string, string> {
  return Object.fromEntries(columns.map((column) => [column.name, describe(column)]));
}

export const FINDING_FIELD_MAPPING = mappingOf(FINDING_COLUMNS);
export const TEMPLATE_FIELD_MAPPING = mappingOf(TEMPLATE_COLUMNS);
