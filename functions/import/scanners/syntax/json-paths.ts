type Step = string | number | undefined;

/** A path as the parser takes it, whose `*` is any item or member. */
export const selectorOf = (path: string) => (path === '' ? '$' : `$.${path.replaceAll('/', '.').replaceAll('?', '*')}`);

/** The paths that formats name, in which `*` is any item of an array and `?` any member of an object. */
export class JsonPaths {
  readonly #named: Set<string>;
  /** Those with a `?`, the more exact first. */
  readonly #patterns: string[][];

  constructor(paths: string[]) {
    const blanksIn = (pattern: string[]) => pattern.filter((name) => name === '?').length;
    this.#named = new Set(paths);
    this.#patterns = [...this.#named]
      .map((path) => path.split('/'))
      .filter((pattern) => blanksIn(pattern) > 0)
      .sort((a, b) => blanksIn(a) - blanksIn(b));
  }

  /** The named path that the steps from the document fit, or else the steps themselves as a path. */
  nameOf(steps: Step[]): string {
    const names = steps.map((step) => (typeof step === 'number' ? '*' : step));
    const path = names.join('/');
    if (this.#named.has(path)) return path;
    const fits = (name: string, index: number) =>
      name === '?' ? typeof steps[index] === 'string' : name === names[index];
    return this.#patterns.find((pattern) => pattern.length === steps.length && pattern.every(fits))?.join('/') ?? path;
  }
}
