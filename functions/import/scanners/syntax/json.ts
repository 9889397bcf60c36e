import { JSONParser, type ParsedElementInfo, TokenizerError, TokenParserError, TokenType } from '@streamparser/json';
import { inDigits } from '../../../../shared/domain/limits.ts';
import type { ScanFormat } from '../../../../shared/domain/scan-formats.ts';
import { Results } from '../draft/results.ts';
import type { JsonFormat } from '../format.ts';
import { damaged, tooLarge, unknownFormat } from '../refusals.ts';
import { BOUNDS, ValueMeter } from './bounds.ts';
import { isObject, JsonFields } from './fields.ts';
import { JsonPaths, selectorOf } from './json-paths.ts';

/** How many records may go by before one shows which format they are of. */
const UNCLAIMED_RECORDS = 1000;

/** Reads one document, or one a line. Each record is handed to its format and then taken out of the document. */
class RecordReader {
  format: JsonFormat | undefined;
  readonly #parser: JSONParser;
  readonly #meter = new ValueMeter();
  readonly #formats: JsonFormat[];
  readonly #results: Results;
  readonly #paths: JsonPaths;
  readonly #recordPaths: Set<string>;
  readonly #unclaimed: { path: string; keys: string[]; value: unknown }[] = [];
  #handlers: ReturnType<JsonFormat['start']> = {};
  #offset = 0;
  /** The values in memory: now, when each open object or array began, and when the one just closed began. */
  #held = 0;
  readonly #heldAtOpening: number[] = [];
  #heldBeforeLast = 0;

  constructor(formats: JsonFormat[], results: Results) {
    this.#formats = formats;
    this.#results = results;
    this.#recordPaths = new Set(formats.flatMap((format) => Object.keys(format.start(new Results()))));
    const others = formats.flatMap(({ marks, shapes = {}, discards = [] }) => [marks, Object.keys(shapes), discards]);
    const paths = ['', ...this.#recordPaths, ...others.flat()];
    this.#paths = new JsonPaths(paths);
    this.#parser = new JSONParser({ separator: '', paths: paths.map(selectorOf) });
    this.#parser.onToken = ({ token, offset }) => this.#count(token, offset);
    this.#parser.onValue = (element) => this.#take(element);
  }

  write(chunk: string): void {
    this.#meter.count(chunk);
    try {
      this.#parser.write(chunk);
    } catch (error) {
      if (!(error instanceof TokenizerError || error instanceof TokenParserError)) throw error;
      throw damaged(`its JSON is broken near byte ${inDigits(this.#offset)}`);
    }
  }

  end(): void {
    try {
      this.#parser.end();
    } catch {
      throw damaged('its JSON does not end properly');
    }
  }

  #count(token: TokenType, offset: number): void {
    this.#meter.reset();
    this.#offset = offset;
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      this.#heldAtOpening.push(this.#held);
      this.#held += 1;
      if (this.#heldAtOpening.length > BOUNDS.depth) throw tooLarge(BOUNDS.depth, 'levels of nesting');
    } else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) {
      this.#heldBeforeLast = this.#heldAtOpening.pop() ?? 0;
    } else if (token === TokenType.COMMA) {
      this.#held += 1;
    }
    if (this.#held > BOUNDS.jsonValues) throw tooLarge(BOUNDS.jsonValues, 'values in one result');
  }

  #take({ value, key, parent, stack }: ParsedElementInfo): void {
    const steps = [...stack.map((level) => level.key), key].slice(1);
    const path = this.#paths.nameOf(steps);
    if (!this.format) this.#recognise(path, value);
    if (path === '' && (typeof value !== 'object' || value === null)) throw damaged('there is text after its JSON');
    if (this.format?.discards?.includes(path)) this.#drop(value, key, parent);
    if (!this.#recordPaths.has(path) || !isObject(value)) return;

    const keys = steps.map(String);
    if (!this.format) {
      if (this.#unclaimed.push({ path, keys, value }) > UNCLAIMED_RECORDS) throw unknownFormat();
    } else if (Object.hasOwn(this.#handlers, path)) {
      this.#handlers[path]?.(new JsonFields(value), keys);
      this.#drop(value, key, parent);
    }
  }

  #drop(value: unknown, key: ParsedElementInfo['key'], parent: ParsedElementInfo['parent']): void {
    if (Array.isArray(parent)) parent.pop();
    else if (parent) delete parent[String(key)];
    if (typeof value === 'object' && value !== null) this.#held = this.#heldBeforeLast;
  }

  #recognise(path: string, value: unknown): void {
    this.format = this.#formats.find((format) => shows(format, path, value));
    if (!this.format) return;
    this.#handlers = this.format.start(this.#results);
    for (const record of this.#unclaimed.splice(0)) {
      this.#handlers[record.path]?.(new JsonFields(record.value), record.keys);
    }
  }
}

/** Whether a value at this path shows the file to be of the format. */
function shows({ marks, shapes = {}, isBlankReport }: JsonFormat, path: string, value: unknown): boolean {
  if (Object.hasOwn(shapes, path) && shapes[path]?.(new JsonFields(value))) return true;
  return path === '' ? (isBlankReport?.(value) ?? false) : marks.includes(path);
}

export async function readJson(
  text: AsyncIterable<string>,
  formats: JsonFormat[],
  results: Results,
): Promise<ScanFormat> {
  const reader = new RecordReader(formats, results);
  for await (const chunk of text) reader.write(chunk);
  reader.end();
  if (!reader.format) throw unknownFormat();
  return reader.format.name;
}
