/** A rule that is named after an issue may itself hold a separator, so one is cut only before `scanner:`. */
const SEPARATOR = /[,;]\s*(?=[^,;:]{1,200}:)/;

/** One rule a line where that reads back the same, and otherwise JSON. */
export function writeRules(rules: string[]): string {
  return rules.some((rule) => rule.startsWith('[') || SEPARATOR.test(rule)) ? JSON.stringify(rules) : rules.join('\n');
}

/** Throws a `SyntaxError` for a list that starts as JSON and is none. */
export function readRules(cell: string): unknown {
  if (cell.trimStart().startsWith('[')) return JSON.parse(cell);
  const rules = cell.split(/[\r\n]/).flatMap((line) => line.split(SEPARATOR));
  return rules.filter((rule) => rule.trim() !== '');
}
