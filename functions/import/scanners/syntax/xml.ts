import { SaxesParser } from 'saxes';
import type { ScanFormat } from '../../../../shared/domain/scan-formats.ts';
import type { Results } from '../draft/results.ts';
import type { Handlers, XmlFormat } from '../format.ts';
import { damaged, tooLarge, unknownFormat } from '../refusals.ts';
import { BOUNDS, ValueMeter } from './bounds.ts';
import { Fields, JsonFields } from './fields.ts';

/** Scanners copy a target's raw bytes into their XML. An entity that is not one of XML's own stays as it is written. */
const TOLERATED = new Set([
  'disallowed character.',
  'malformed character entity.',
  'undefined entity.',
  'malformed comment.',
  'the string "]]>" is disallowed in char data.',
  'an XML declaration must be at the start of the document.',
  'the XML declaration must appear at the start of the document.',
]);

/** saxes reads past a DTD without acting on it, so nothing is ever fetched or expanded. */
class ScanParser extends SaxesParser {
  override fail(message: string): this {
    if (TOLERATED.has(message)) return this;
    throw damaged(`its XML is broken at line ${this.line} (${message.slice(0, 80).replace(/\.$/, '')})`);
  }
}

class XmlElement extends Fields {
  content = '';
  readonly children: XmlElement[] = [];
  readonly attributes: Record<string, string>;
  readonly parent: XmlElement | undefined;
  /** How much of the parent's text came before this element. */
  readonly #position: number;

  constructor(name: string, attributes: Record<string, string>, parent: XmlElement | undefined) {
    super(name);
    this.attributes = attributes;
    this.parent = parent;
    this.#position = parent?.content.length ?? 0;
  }

  override parts(): (string | Fields)[] {
    const textAfter = (index: number) => {
      const [before, after] = [this.children[index], this.children[index + 1]];
      return this.content.slice(before ? before.#position : 0, after ? after.#position : undefined);
    };
    return [textAfter(-1), ...this.children.flatMap((child, index) => [child, textAfter(index)])];
  }

  protected childrenNamed(name: string): Fields[] {
    if (name === '..') return this.parent ? [this.parent] : [];
    if (name === '*') return this.children;
    if (!name.startsWith('@')) return this.children.filter((child) => child.name === name);
    const value = this.attributes[name.slice(1)];
    return value === undefined ? [] : [new JsonFields(value)];
  }
}

/** Builds one record at a time, hands it to its format, and lets it go. */
class RecordReader {
  format: XmlFormat | undefined;
  isConfirmed = false;
  readonly #parser = new ScanParser();
  readonly #meter = new ValueMeter();
  readonly #formats: XmlFormat[];
  readonly #results: Results;
  #handlers: Handlers = {};
  #current: XmlElement | undefined;
  #record: { element: XmlElement; handle: Handlers[string] } | undefined;
  /** The name of a tag that has begun and not yet ended. */
  #opening: string | undefined;
  #depth = 0;
  #nodes = 0;

  constructor(formats: XmlFormat[], results: Results) {
    this.#formats = formats;
    this.#results = results;
    this.#parser.on('opentagstart', ({ name }) => {
      this.#opening = name;
    });
    this.#parser.on('attribute', () => this.#countNode());
    this.#parser.on('opentag', ({ name, attributes }) => this.#open(name, attributes));
    this.#parser.on('closetag', () => this.#close());
    this.#parser.on('cdata', this.#addText);
  }

  write(chunk: string): void {
    this.#meter.count(chunk);
    this.#parser.write(chunk);
  }

  end(): void {
    const warning = this.format?.ifUnfinished;
    const isInRecord = this.#record || this.#handlers[`${this.#current?.name}/${this.#opening}`];
    if (warning && this.#current && !isInRecord) this.#results.markPartial(warning);
    else this.#parser.close();
  }

  readonly #addText = (text: string): void => {
    if (this.#record && this.#current) this.#current.content += text;
  };

  #countNode(): void {
    this.#nodes += 1;
    if (this.#nodes > BOUNDS.xmlNodes) throw tooLarge(BOUNDS.xmlNodes, 'elements and attributes in one result');
  }

  #open(name: string, attributes: Record<string, string>): void {
    this.#opening = undefined;
    this.#meter.reset();
    this.#countNode();
    this.#depth += 1;
    if (this.#depth > BOUNDS.depth) throw tooLarge(BOUNDS.depth, 'levels of nesting');

    const parent = this.#current;
    const element = new XmlElement(name, attributes, parent);
    this.#current = element;
    if (!parent) this.#chooseFormat(name);
    else if (this.#record) parent.children.push(element);
    else this.#startRecord(element, this.#handlers[`${parent.name}/${name}`]);
    this.isConfirmed ||= this.#isMark(element);
  }

  #isMark({ name, attributes, parent }: XmlElement): boolean {
    const paths = [`${parent?.name}/${name}`, ...Object.keys(attributes).map((attribute) => `${name}/@${attribute}`)];
    return this.format?.marks?.some((mark) => paths.includes(mark)) ?? true;
  }

  #chooseFormat(root: string): void {
    this.format = this.#formats.find(({ roots }) => roots.includes(root));
    if (!this.format) throw unknownFormat();
    this.#handlers = this.format.start(this.#results);
  }

  #startRecord(element: XmlElement, handle: Handlers[string] | undefined): void {
    if (!handle) return;
    this.#record = { element, handle };
    // With no listener, saxes does not gather the text between records.
    this.#parser.on('text', this.#addText);
  }

  #close(): void {
    const record = this.#record;
    if (record && record.element === this.#current) {
      this.#parser.off('text');
      this.#record = undefined;
      record.handle(record.element);
    }
    if (!this.#record) this.#nodes = 0;
    if (this.#depth === 1 && this.#current) this.#handlers['']?.(this.#current);
    this.#current = this.#current?.parent;
    this.#depth -= 1;
  }
}

export async function readXml(
  text: AsyncIterable<string>,
  formats: XmlFormat[],
  results: Results,
): Promise<ScanFormat> {
  const reader = new RecordReader(formats, results);
  for await (const chunk of text) reader.write(chunk);
  reader.end();
  if (!reader.format || !reader.isConfirmed) throw unknownFormat();
  return reader.format.name;
}
