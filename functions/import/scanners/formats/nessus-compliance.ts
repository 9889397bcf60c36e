import type { Level } from '../../../../shared/domain/levels.ts';
import { type Detection, ruleByName, type Sighting } from '../draft/detection.ts';
import { clip, prose } from '../draft/markdown.ts';
import { labelled } from '../draft/strings.ts';

/** One check of a compliance audit, on one host. All the checks of an audit share a plugin. */
export interface Check {
  name: string;
  outcome: string;
  info: string;
  solution: string;
  references: string;
  expected: string;
  found: string;
}

/** The levels that the XML form gives each outcome. */
export const OUTCOME_LEVELS: Record<string, Level> = { warning: 'medium', error: 'medium', failed: 'high' };

export const isPassed = (outcome: string): boolean => /^(passed|skipped)$/i.test(outcome);

const HEADLINE = /^"([\s\S]{1,2000}?)"\s{0,9}:\s{0,9}\[(PASSED|FAILED|WARNING|ERROR|SKIPPED)\]/i;
const BARE_HEADLINE = /^"([^\n]{1,2000})"/;
const LABEL =
  /^(solution|see also|reference|reference\(s\)|policy value|actual value|remote value|error message) ?:[ \t]*/im;

/** A check's description starts `"Name" : [FAILED]`, and goes on in labelled parts. The CSV form has nothing else. */
export function checkIn(description: string): Check {
  const text = clip(description);
  const [headline = '', name = '', outcome = ''] = HEADLINE.exec(text) ?? BARE_HEADLINE.exec(text) ?? [];
  const [info = '', ...parts] = text.slice(headline.length).split(LABEL);
  const under = (...labels: string[]) =>
    parts
      .filter((_, index) => index % 2 === 1 && labels.includes(parts[index - 1]?.toLowerCase() ?? ''))
      .join('')
      .trim();
  return {
    name,
    outcome,
    info,
    solution: under('solution'),
    references: under('see also'),
    expected: under('policy value'),
    found: under('actual value', 'remote value', 'error message'),
  };
}

export function failedCheck(plugin: string, check: Check, host: Sighting['host']): Omit<Detection, 'severity'> {
  const output = labelled({ Result: check.outcome, Expected: check.expected, Found: check.found });
  return {
    ...ruleByName(plugin, check.name),
    text: () => ({
      title: check.name,
      description: prose(check.info),
      remediation: prose(check.solution),
      references: [check.references],
    }),
    sightings: [{ host, evidence: { output } }],
  };
}
