import { invalid } from '../../../shared/domain/failure.ts';
import { inDigits } from '../../../shared/domain/limits.ts';
import { unzip, zip } from '../docx/archive.ts';
import { blocksXml } from '../docx/block-xml.ts';
import { bookmarkHeadings, contentsXml } from '../docx/contents-xml.ts';
import { numberDrawings } from '../docx/drawing-xml.ts';
import { updateFieldsOnOpening } from '../docx/field-updates.ts';
import { Targets } from '../docx/targets.ts';
import { WordPackage } from '../docx/word-package.ts';
import type { Xml } from '../docx/xml.ts';
import type { FullReport } from '../model/report.ts';
import { fillPlaceholders } from './fill-placeholders.ts';
import { fillSlots, slot } from './slots.ts';

/** A template can repeat a long layout for every finding, or ask for all the findings many times over. */
const MAX_FILLED_BYTES = 300_000_000;

const CONTENTS_FIELD = /(?:<w:instrText[^>]*>|w:instr=")\s*TOC\b/;

export async function fillHouseTemplate(template: Uint8Array, report: FullReport): Promise<Uint8Array> {
  const word = new WordPackage(await unzip(template));
  fillTemplate(word, report);
  return zip(word.toFiles());
}

/** Turns a template into the report, and gives the text that it had. */
export function fillTemplate(word: WordPackage, report: FullReport): string {
  const spend = allowance();
  const { texts, slots, typed } = fillPlaceholders(word, report, spend);
  const targets = new Targets(word, report.theme);
  const drawings = { last: 0 };
  const page = report.theme.text;
  let hasContents = false;

  /** The only slots left by now are those of the contents. */
  function withContents(xml: Xml, part: string): Xml {
    if (!xml.includes('\ufdd0')) return xml;
    const marked = bookmarkHeadings(xml, targets.styles);
    return fillSlots(marked.xml, page, (_, place) => {
      const contents = contentsXml(marked.entries, targets.at(part, place));
      spend(contents.length);
      return contents;
    });
  }

  for (const [part, text] of texts) {
    const withBlocks = fillSlots(text, page, (index, place) => {
      const content = slots[index] ?? [];
      if (content === 'contents') return `<w:p><w:r><w:t>${slot(index)}</w:t></w:r></w:p>`;
      const xml = blocksXml(content, targets.at(part, place));
      spend(xml.length);
      return xml;
    });
    const xml = withContents(withBlocks, part);
    hasContents ||= CONTENTS_FIELD.test(xml);
    word.write(part, numberDrawings(xml, drawings));
  }
  targets.save();
  // Only now, since the settings are among the parts just written.
  if (hasContents) updateFieldsOnOpening(word.companion('settings'));
  return typed;
}

function allowance(): (bytes: number) => void {
  let spent = 0;
  return (bytes) => {
    spent += bytes;
    if (spent <= MAX_FILLED_BYTES) return;
    throw invalid(
      'project',
      `The report is too large: it must not unpack to more than ${inDigits(MAX_FILLED_BYTES)} bytes.`,
    );
  };
}
