import type { AffectedHost } from '../../../../shared/domain/finding.ts';
import { inDigits, LIMITS } from '../../../../shared/domain/limits.ts';
import type { Evidence, Exchange } from './detection.ts';
import { fromHtml } from './html.ts';
import { bold, clip, codeSpan, cutMarkdown, cutVerbatim, fenced, prose } from './markdown.ts';
import { labelOf } from './places.ts';
import type { ScanMemory } from './scan-memory.ts';
import { detach, digestOf, oneLine, paragraphs } from './strings.ts';

const PLACES_NAMED = 20;
/** What a rule keeps of its first piece even when the scan's allowance is spent. */
const FIRST_PIECE_BYTES = 1000;
/** A whole script or page would crowd out the other exchanges. */
const MESSAGE_BYTES = 50_000;
const CUT_NOTE = '[Cut on import: the scan holds more than fits here.]';

interface Piece {
  body: string;
  places: string[];
  morePlaces: boolean;
}

/** Pieces of text for one field. A piece that repeats is kept once, with the places where it was seen. */
class Pieces {
  readonly #byDigest = new Map<string, Piece>();
  readonly #memory: ScanMemory;
  readonly #cut: (text: string, limit: number) => string;
  #characters = 0;
  #isFull = false;
  #leftOut = false;

  constructor(memory: ScanMemory, cut: (text: string, limit: number) => string) {
    this.#memory = memory;
    this.#cut = cut;
  }

  add(source: string, host: AffectedHost | undefined, write: () => string): void {
    if (!/\S/.test(source)) return;
    const digest = digestOf(source);
    const piece = this.#byDigest.get(digest) ?? this.#start(digest, write);
    if (!piece) this.#leftOut = true;
    else if (host) this.#name(piece, oneLine(labelOf(host), LIMITS.nameCharacters));
  }

  #start(digest: string, write: () => string): Piece | undefined {
    if (this.#isFull || this.#characters > LIMITS.longTextBytes) return undefined;
    const whole = write();
    this.#isFull = !this.#memory.chargeEvidence(whole.length);
    if (this.#isFull && this.#byDigest.size > 0) return undefined;

    const body = detach(this.#isFull ? this.#cut(whole, FIRST_PIECE_BYTES) : whole);
    const piece = { body, places: [], morePlaces: false };
    this.#byDigest.set(digest, piece);
    this.#characters += body.length;
    return piece;
  }

  #name(piece: Piece, place: string): void {
    if (piece.morePlaces || piece.places.includes(place)) return;
    const hasRoom = piece.places.length < PLACES_NAMED && this.#memory.chargeEvidence(place.length);
    if (hasRoom || piece.places.length === 0) piece.places.push(detach(place));
    else piece.morePlaces = true;
  }

  join(heading: (places: string[], more: string) => string, { repeatsHeading = false } = {}): string {
    const pieces = [...this.#byDigest.values()];
    const headings = pieces.map(({ places, morePlaces }) =>
      places.length > 0 ? heading(places, morePlaces ? ' and others' : '') : '',
    );
    const written = pieces.map(({ body }, index) =>
      paragraphs(!repeatsHeading && headings[index] === headings[index - 1] ? '' : headings[index], body),
    );
    return paragraphs(written.join('\n\n'), this.#leftOut ? CUT_NOTE : '');
  }
}

/** A rule's `poc` and `http_excerpts`. */
export class EvidenceLog {
  readonly #outputs: Pieces;
  readonly #exchanges: Pieces;

  constructor(memory: ScanMemory) {
    this.#outputs = new Pieces(memory, cutMarkdown);
    this.#exchanges = new Pieces(memory, cutVerbatim);
  }

  addEvidence({ heading = '', html = '', text = '', output = '' }: Evidence, host: AffectedHost | undefined): void {
    this.#outputs.add([heading, html, text, output].map(clip).join('\n'), host, () =>
      paragraphs(bold(oneLine(heading, LIMITS.nameCharacters)), fromHtml(html), prose(text), fenced(clip(output))),
    );
  }

  addExchange({ request, response }: Exchange, host: AffectedHost | undefined): void {
    const exchange = paragraphs(excerptOf(request), excerptOf(response));
    this.#exchanges.add(exchange, host, () => exchange);
  }

  poc(): string {
    return this.#outputs.join((places, more) => `${places.map(codeSpan).join(', ')}${more}:`);
  }

  httpExcerpts(): string {
    // Only its heading shows where an exchange begins.
    return this.#exchanges.join((places, more) => `--- ${places.join(', ')}${more} ---`, { repeatsHeading: true });
  }
}

function excerptOf(message: string): string {
  const text = message.trim();
  const binaryAt = text.indexOf('\0');
  if (binaryAt === -1) return cutVerbatim(text, MESSAGE_BYTES);
  const bodyAt = text.slice(0, binaryAt).search(/\r?\n\r?\n/);
  const readable = text.slice(0, bodyAt === -1 ? binaryAt : bodyAt);
  const note = `[Binary data of about ${inDigits(text.length - readable.length)} bytes was left out on import.]`;
  return paragraphs(cutVerbatim(readable, MESSAGE_BYTES), note);
}
