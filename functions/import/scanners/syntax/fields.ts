/**
 * A record of a scan, read the same way in XML, JSON and CSV. Tools and their versions differ in what they leave out
 * and in whether a value comes alone or in a list, so a missing value is blank and any value can be read as a list.
 */
export abstract class Fields {
  /** The record's own text, untrimmed. */
  abstract readonly content: string;

  /** An element's name, or the key of a member that was reached with `*`. */
  readonly name: string;

  constructor(name = '') {
    this.name = name;
  }

  /** Text and elements in the order in which they were written. */
  parts(): (string | Fields)[] {
    return [this.content];
  }

  protected abstract childrenNamed(name: string): Fields[];

  /** Everything at a path such as `refs/ref/@id`. */
  all(path: string): Fields[] {
    let found: Fields[] = [this];
    for (const name of path.split('/')) {
      const [first] = found;
      if (!first) break;
      // Nearly every step has one match, and `flatMap` is slow enough to show in a large scan.
      found = found.length === 1 ? first.childrenNamed(name) : found.flatMap((parent) => parent.childrenNamed(name));
    }
    return found;
  }

  /** The first text that is not blank at any of the paths, with its indentation. */
  verbatim(...paths: string[]): string {
    for (const path of paths) {
      const found = this.all(path).find(({ content }) => /\S/.test(content));
      if (found) return found.content;
    }
    return '';
  }

  text(...paths: string[]): string {
    return this.verbatim(...paths).trim();
  }

  texts(...paths: string[]): string[] {
    return paths.flatMap((path) => this.all(path).map(({ content }) => content.trim())).filter(Boolean);
  }
}

export class JsonFields extends Fields {
  readonly content: string;
  readonly #value: unknown;

  constructor(value: unknown, name?: string) {
    super(name);
    this.#value = value;
    this.content = typeof value === 'object' ? '' : String(value);
  }

  toJSON(): unknown {
    return this.#value;
  }

  /** `*` stands for every member of an object, or every item of an array that lies in another. */
  protected childrenNamed(name: string): Fields[] {
    const value = this.#value;
    if (name === '*' && typeof value === 'object' && value !== null) {
      return Object.entries(value).map(([key, member]) => new JsonFields(member, key));
    }
    if (!isObject(value)) return [];
    const member = Object.hasOwn(value, name) ? value[name] : null;
    if (member === null) return [];
    return Array.isArray(member) ? member.map((item) => new JsonFields(item)) : [new JsonFields(member)];
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
