import pMap from 'p-map';
import { inDigits } from '../../../shared/domain/limits.ts';
import { figureNumber } from '../../../shared/markdown/figures.ts';
import { highlight } from '../../../shared/markdown/highlight.ts';
import { fillNames, type NameValues } from '../../../shared/markdown/names.ts';
import { type Wording, wordingIn } from '../labels/catalogue.ts';
import { MAX_PIXELS, MAX_SIDE, readPicture } from '../pictures/picture.ts';
import { REPORT_LIMITS, type ReportEvidence, type ReportFinding, type ReportSource } from '../report-source.ts';
import { CODE_COLORS, type HeadingLevel } from '../theme.ts';
import { type Block, bullets, type Figure, type Span } from './blocks.ts';
import { Budget, sumOf, tooLarge } from './budget.ts';
import { parseMarkdown } from './markdown.ts';
import { printableLine } from './printable.ts';

const PICTURES_AT_ONCE = 4;

/** The texts of one finding, or of the narrative. They share their evidence and count their figures together. */
export interface Texts {
  blocksOf(markdown: string | null, topLevel: HeadingLevel): Block[];
  /** The pictures that no text has placed so far, then the names of the other files. */
  otherEvidence(): Block[];
}

/** Turns what people wrote into the blocks of one report. */
export class Composer {
  readonly words: Wording;
  readonly budget = new Budget();
  private readonly names: NameValues;
  private readonly figures = new Map<ReportEvidence, Figure[]>();

  constructor({ firm, project, client, options }: ReportSource) {
    this.words = wordingIn(options.language ?? firm.language);
    this.names = { firm: firm.firm_name, project: project.name, client: client?.name ?? null };
  }

  /** For a title or a caption. */
  line(text: string): string {
    return printableLine(fillNames(text, this.names));
  }

  textsWith(evidence: ReportEvidence[], finding?: ReportFinding): Texts {
    const { words, names, budget } = this;
    const pictures = new Map(evidence.filter(({ is_image }) => is_image).map((file) => [file.id, file]));
    let count = 0;

    const figureOf = (file: ReportEvidence, typed = ''): Figure => {
      count += 1;
      const label = printableLine(`${words.figure} ${figureNumber(count, finding)}${words.colon}`);
      return this.figure(file, label + (printableLine(typed) || this.line(file.caption || file.filename)));
    };
    const place = (id: number, caption: string): Figure => {
      const file = pictures.get(id);
      if (file) return figureOf(file, caption);
      return { kind: 'figure', shown: words.missingPicture, caption: printableLine(caption) };
    };
    const color = (code: string, language: string) => this.colored(code, language);
    const nameOf = ({ filename, caption }: ReportEvidence) =>
      printableLine(filename) + (caption ? words.colon + this.line(caption) : '');

    return {
      blocksOf: (markdown, topLevel) => budget.spend(parseMarkdown(markdown, { topLevel, names, place, color })),
      otherEvidence: () =>
        budget.spend([
          ...[...pictures.values()].filter((file) => !this.figures.has(file)).map((file) => figureOf(file)),
          ...bullets(evidence.filter(({ is_image }) => !is_image).map(nameOf)),
        ]),
    };
  }

  /** Puts the pictures into the figures made so far. No other evidence is ever read. */
  async loadPictures(): Promise<void> {
    const { words, figures, budget } = this;
    if (sumOf([...figures.keys()], ({ size }) => size) > REPORT_LIMITS.imageBytes) {
      throw tooLarge(`${inDigits(REPORT_LIMITS.imageBytes)} bytes of images`);
    }
    const load = async ([file, places]: [ReportEvidence, Figure[]]) => {
      const picture = await readPicture(await file.read(), (pixels) => budget.spendPixels(pixels));
      const shown = typeof picture === 'string' ? faults[picture] : picture;
      for (const figure of places) figure.shown = shown;
    };
    const side = MAX_SIDE.toLocaleString(words.locale);
    const faults = { damaged: words.damagedPicture, huge: words.hugePicture(String(MAX_PIXELS / 1e6), side) };
    await pMap(figures, load, { concurrency: PICTURES_AT_ONCE });
  }

  private figure(file: ReportEvidence, caption: string): Figure {
    const figure: Figure = { kind: 'figure', shown: this.words.missingPicture, caption };
    const places = this.figures.get(file) ?? [];
    places.push(figure);
    this.figures.set(file, places);
    return figure;
  }

  private colored(code: string, language: string): Span[] {
    if (language === '' || !this.budget.mayColor(code)) return [{ text: code }];
    return highlight(code, language).map(({ text, tone }) => (tone ? { text, color: CODE_COLORS[tone] } : { text }));
  }
}
