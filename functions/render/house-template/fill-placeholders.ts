import type { WordPackage } from '../docx/word-package.ts';
import type { Xml } from '../docx/xml.ts';
import type { Block } from '../model/blocks.ts';
import type { FullReport } from '../model/report.ts';
import { compileTemplate } from './compile.ts';
import { filledLength, isSection, type Part } from './placeholder-rules.ts';
import { CONTENTS, FINDINGS, findingPlaceholder, REPORT_PLACEHOLDERS, type Value } from './placeholders.ts';
import { slot } from './slots.ts';

type Slot = Block[] | 'contents';

/** Fills in text and repeats sections, and leaves a slot for each placeholder that stands for blocks. */
export function fillPlaceholders(
  word: WordPackage,
  report: FullReport,
  spend: (bytes: number) => void,
): { texts: Map<string, Xml>; slots: Slot[]; typed: string } {
  const slots: Slot[] = [];
  const slotFor = (content: Slot) => slot(slots.push(content) - 1);

  function valueFor(name: string, scopes: unknown[]): Value {
    const position = scopes.find((scope) => typeof scope === 'number');
    const finding = position === undefined ? undefined : report.findings[position];
    return (
      (finding && findingPlaceholder(name)?.(finding, report.words)) ?? REPORT_PLACEHOLDERS.get(name)?.(report) ?? ''
    );
  }

  /** Inside the repeated block, the scope is the finding's position. */
  function lookUp(part: Part, scopes: unknown[]): unknown {
    const name = part.value.trim();
    if (name === CONTENTS) return isSection(part) || slotFor('contents');
    if (name === FINDINGS && isSection(part)) return [...report.findings.keys()];
    const value = valueFor(name, scopes);
    if (isSection(part)) return value.length > 0;
    return typeof value === 'string' ? value : slotFor(value);
  }

  const { library, parts, text } = compileTemplate(word, lookUp);
  spend(filledLength([...parts.values()].flat(), report.findings.length, (name) => longestText(name, report)));
  const archive = library.render({}).getZip();
  const texts = [...parts.keys()].map((path): [string, Xml] => [path, archive.file(path)?.asText() ?? '']);
  return { texts: new Map(texts), slots, typed: text };
}

/** The most that a name can stand for in text, so that a template's cost is known before it is filled. */
function longestText(name: string, report: FullReport): number {
  const read = findingPlaceholder(name);
  const values = read
    ? report.findings.map((one) => read(one, report.words))
    : [REPORT_PLACEHOLDERS.get(name)?.(report)];
  return Math.max(0, ...values.map((value) => (typeof value === 'string' ? value.length : 0)));
}
