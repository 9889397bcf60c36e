export interface PathMatch {
  /** The declared path, such as `/findings/{finding_uuid}`. */
  declared: string;
  variables: Record<string, string>;
}

const isVariable = (segment: string) => segment.startsWith('{');

/** A variable such as `{proxy+}` takes the whole rest of a path. */
const isGreedy = (segment: string) => segment.endsWith('+}');

function variablesOf(expected: string[], given: string[]): Record<string, string> | undefined {
  const variables: Record<string, string> = {};
  for (const [index, segment] of expected.entries()) {
    const value = given[index] ?? '';
    if (isGreedy(segment) && value !== '')
      return { ...variables, [segment.slice(1, -2)]: given.slice(index).join('/') };
    if (isVariable(segment) && value !== '') variables[segment.slice(1, -1)] = value;
    else if (segment !== value) return undefined;
  }
  return expected.length === given.length ? variables : undefined;
}

const loosenessOf = (declared: string) =>
  declared
    .split('/')
    .map((segment) => Number(isVariable(segment)) + Number(isGreedy(segment)))
    .join('');

/** The declared path that API Gateway picks: from left to right, a literal wins over a variable, and that over a greedy one. */
export function matchPath(declaredPaths: string[], path: string): PathMatch | undefined {
  const given = path.replace(/\/$/, '').split('/');
  const matches = declaredPaths.flatMap((declared) => {
    const variables = variablesOf(declared.split('/'), given);
    return variables ? [{ declared, variables }] : [];
  });
  return matches.sort((a, b) => (loosenessOf(a.declared) < loosenessOf(b.declared) ? -1 : 1))[0];
}
