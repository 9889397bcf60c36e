import { firstCvss } from '../draft/cvss.ts';
import type { Detection, RuleText } from '../draft/detection.ts';
import { codeSpan, wrappedProse } from '../draft/markdown.ts';
import { levelOfScore } from '../draft/severity.ts';
import type { Fields } from '../syntax/fields.ts';

/** `State: VULNERABLE (Exploitable)`, or in older scripts `MS08-067: LIKELY VULNERABLE`. */
const VULNERABLE = /: {1,9}(LIKELY )?VULNERABLE\b/;
const TITLE = /VULNERABLE:\s{1,20}(\S[^\n]{0,500}?)\s{1,20}State: /;
/** `CVSSv2: 9.3 (HIGH) (AV:N/…)` */
const RATING = /\bCVSS(?:v[\d.]{1,3})?: {1,9}(\d{1,2}(?:\.\d)?)\b([^\n]{0,200})/g;
/** A line of `vulners` is an id, a score and a link. */
const LISTED = /\s(\d{1,2}(?:\.\d)?)\s{1,20}https?:\/\//g;

type Rating = [vector: string, score: string];

export const outputOf = (script: Fields): string => `${script.text('@id')}: ${script.verbatim('@output').trimEnd()}`;

const keyed = (fields: Fields[], key: string) => fields.filter((field) => field.text('@key') === key);

const highest = (ratings: Rating[]): Rating | undefined => ratings.toSorted((a, b) => Number(b[1]) - Number(a[1]))[0];

function detectionOf(script: Fields, rating: Rating | undefined, text: () => RuleText, output: string) {
  return {
    rule: script.text('@id'),
    severity: (rating && levelOfScore(rating[1])) ?? 'high',
    score: Number(rating?.[1]) || undefined,
    text: () => ({ ...text(), cvss: rating && firstCvss(rating) }),
    cves: [output, script.text('@id').replace(/^.*cve-?(?=\d{4}-)/, 'CVE-')],
  } satisfies Partial<Detection>;
}

function fromVulners(script: Fields) {
  const output = script.verbatim('@output');
  const scores = [
    ...Array.from(output.matchAll(LISTED), ([, score = '']) => score),
    ...keyed(script.all('table/table/elem'), 'cvss').map(({ content }) => content.trim()),
  ];
  if (scores.length === 0 && !/\bCVE-\d|https?:\/\//.test(output)) return undefined;
  const text = () => ({
    title: 'Software with known vulnerabilities',
    description:
      "Nmap's `vulners` script found published vulnerabilities for the software versions that these services " +
      'announce. It goes by the version alone, so a fix that a vendor has ported back is not seen.',
  });
  return detectionOf(script, highest(scores.map((score) => ['', score])), text, output);
}

function fromVulnsLibrary(script: Fields) {
  // With `vulns.showall`, what the host does not have follows what it has.
  const [output = ''] = script.verbatim('@output').split('NOT VULNERABLE:');
  const states = (entry: Fields) => keyed(entry.all('elem'), 'state').map(({ content }) => `: ${content.trim()}`);
  const entries = script.all('table').filter((entry) => states(entry).some((state) => VULNERABLE.test(state)));
  if (entries.length === 0 && !VULNERABLE.test(output)) return undefined;

  const id = script.text('@id');
  const title = TITLE.exec(output)?.[1] ?? `Vulnerability found by ${id}`;
  const descriptions = entries.flatMap((entry) => keyed(entry.all('table'), 'description'));
  const text = () => ({
    title,
    description:
      wrappedProse(descriptions.flatMap((table) => table.texts('elem')).join('\n\n')) ||
      `Nmap's ${codeSpan(id)} script reported these hosts as vulnerable.`,
    references: [output.split('References:').slice(1).join('\n')],
  });
  const ratings = Array.from(output.matchAll(RATING), ([, score = '', rest = '']): Rating => [rest, score]);
  return { ...detectionOf(script, highest(ratings), text, output), variant: title };
}

/** What a script found, if it reports its host or port as vulnerable. */
export function vulnerabilityIn(script: Fields): Omit<Detection, 'sightings'> | undefined {
  return script.text('@id') === 'vulners' ? fromVulners(script) : fromVulnsLibrary(script);
}
