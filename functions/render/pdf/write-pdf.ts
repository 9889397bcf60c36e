import * as z from 'zod';
import { CODE_FAMILY, SCRIPT_FAMILIES, TEXT_FAMILY } from '../assets.ts';
import type { Block } from '../model/blocks.ts';
import { abridged, coverFacts } from '../model/particulars.ts';
import type { Report } from '../model/report.ts';
import { fitPicture, type Picture } from '../pictures/picture.ts';
import * as design from '../theme.ts';
import { blocksData, type Column } from './block-data.ts';
import { settable } from './glyphs.ts';
import { isInContents, partsOf } from './parts.ts';
import { runsOf } from './runs.ts';
import { typeset } from './typst.ts';

const COVER_FACT_EMS = 11;
const MARGIN_EMS = 26;

/** What `part.typ` tells of a part. */
const Outcome = z.tuple([z.object({ pages: z.int(), places: z.array(z.object({ page: z.int(), top: z.number() })) })]);

function lookOf({ theme, words }: Report) {
  const { COLORS, RISK_COLORS, MARGINS, SIZES, HEADINGS, PADDING, QUOTE_INDENT, CONTENTS_DEPTH } = design;
  const { paper, text: _, ...colors } = theme;
  const [language, region] = words.locale.split('-');
  return {
    colors: { ...COLORS, ...colors, warning: RISK_COLORS.high },
    fonts: {
      text: [TEXT_FAMILY, ...SCRIPT_FAMILIES, CODE_FAMILY],
      code: [CODE_FAMILY, ...SCRIPT_FAMILIES, TEXT_FAMILY],
    },
    paper,
    margins: MARGINS,
    sizes: SIZES,
    headings: Object.values(HEADINGS),
    padding: PADDING,
    quoteIndent: QUOTE_INDENT,
    contentsDepth: CONTENTS_DEPTH,
    language,
    region,
  };
}

function columnFor({ theme }: Report, files: Map<string, Buffer>): Column {
  const names = new Map<Picture, string>();
  function fileOf(picture: Picture): string {
    const name = names.get(picture) ?? `picture-${names.size}.${picture.type}`;
    names.set(picture, name);
    files.set(name, picture.bytes);
    return name;
  }
  return { ...theme.text, fileOf };
}

/** The cover or letterhead, and what stands in the margins. */
function frontOf({ kind, about, words, logo }: Report, { fileOf, width }: Column) {
  const runs = (text: string, ems: number) => runsOf([{ text }], ems);
  const titleSize = design.titleSize(about.title);
  const { contents, confidential, handling, page, of } = words;
  return {
    properties: { title: about.title, author: about.firm || about.author },
    isLetter: kind === 'attestation',
    hasContents: kind === 'full',
    logo: logo && { file: fileOf(logo), ...fitPicture(logo, design.LOGO_ROOM) },
    firm: runs(about.firm, MARGIN_EMS),
    client: runs(abridged(about.client), MARGIN_EMS),
    shortTitle: runs(abridged(about.title), MARGIN_EMS),
    title: runs(about.title, width / titleSize),
    titleSize,
    facts: coverFacts(about, words).map(({ label, value }) => ({ label, value: runs(value, COVER_FACT_EMS) })),
    notice: settable(about.draftNotice),
    words: { kind: words.kinds[kind], contents, confidential, handling, page, of },
  };
}

/** Sets a part by itself, as pages for the report to take in whole. */
function pagesOf(report: Report, blocks: Block[], file: string, reportFiles: Map<string, Buffer>) {
  const files = new Map<string, Buffer>();
  const column = columnFor(report, files);
  const data = { look: lookOf(report), blocks: blocksData(blocks, column) };
  const { pdf, outcome } = typeset({ program: 'part.typ', data, files, tagged: false });
  reportFiles.set(file, pdf);

  const [{ pages, places }] = Outcome.parse(outcome);
  const headings = blocksData(blocks.filter(isInContents), column).map((one, index) => ({ ...one, ...places[index] }));
  return { file, pages, headings };
}

export function writePdf(report: Report): Uint8Array {
  const files = new Map<string, Buffer>();
  const column = columnFor(report, files);
  const parts = partsOf(report.blocks);
  const isWhole = parts.length === 1;
  const data = {
    look: lookOf(report),
    front: frontOf(report, column),
    blocks: isWhole ? blocksData(parts.flat(), column) : [],
    parts: isWhole ? [] : parts.map((blocks, index) => pagesOf(report, blocks, `part-${index}.pdf`, files)),
  };
  return typeset({ program: 'report.typ', data, files, tagged: isWhole }).pdf;
}
