import { firstCvss } from '../draft/cvss.ts';
import type { RuleText } from '../draft/detection.ts';
import { prose } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import type { Results } from '../draft/results.ts';
import { levelOfScoreOrName } from '../draft/severity.ts';
import { labelled } from '../draft/strings.ts';
import { advisoryTitle, toolMarkdown } from '../draft/wording.ts';
import type { JsonFormat, XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

const IMPACTS = {
  C: ['confidentialityImpact', 'confidentialImpact'],
  I: ['integrityImpact'],
  A: ['availabilityImpact'],
};
const VERSION_3 = {
  AV: ['attackVector'],
  AC: ['attackComplexity'],
  PR: ['privilegesRequired'],
  UI: ['userInteraction'],
  S: ['scope'],
  ...IMPACTS,
};
/** The misspelling is the tool's. */
const VERSION_2 = {
  AV: ['accessVector'],
  AC: ['accessComplexity'],
  Au: ['authenticationr', 'authentication'],
  ...IMPACTS,
};

const UNRATED = 'Dependency-Check has no rating for some vulnerabilities. They are informational, so review them.';
const UNFINISHED = 'Dependency-Check met errors in its analysis, so it may have missed some dependencies.';

export const dependencyCheckXml: XmlFormat = {
  name: 'dependency-check',
  roots: ['analysis'],
  marks: ['scanInfo/engineVersion', 'dependency/fileName'],
  start: (results) => ({
    'analysisExceptions/exception': () => results.warn(UNFINISHED),
    'dependencies/dependency': adderFor(
      results,
      'vulnerabilities/vulnerability',
      'vulnerabilities/suppressedVulnerability',
    ),
  }),
};

export const dependencyCheckJson: JsonFormat = {
  name: 'dependency-check',
  marks: ['reportSchema', 'scanInfo/engineVersion', 'dependencies/*/evidenceCollected'],
  start: (results) => ({
    'scanInfo/analysisExceptions/*': () => results.warn(UNFINISHED),
    'dependencies/*': adderFor(results, 'vulnerabilities', 'suppressedVulnerabilities'),
  }),
};

function adderFor(results: Results, vulnerabilities: string, suppressed: string) {
  const tool = results.of('dependency-check', 'Dependency-Check');
  return (dependency: Fields) => {
    const file = dependency.text('fileName');
    const output = labelled({
      Package: dependency.text('packages/id', 'identifiers/package/id'),
      Path: dependency.text('filePath'),
      'Also in': dependency.texts('relatedDependencies/filePath', 'relatedDependencies/*/filePath').join(', '),
    });
    for (const _ of dependency.all(suppressed)) tool.dismiss();
    for (const found of dependency.all(vulnerabilities)) {
      const rating = found.text(
        'severity',
        'cvssv3/baseSeverity',
        'cvssV3/baseSeverity',
        'cvssv2/score',
        'cvssV2/score',
      );
      if (/^(unknown)?$/i.test(rating)) results.warn(UNRATED);
      tool.add({
        rule: found.text('name'),
        severity: levelOfScoreOrName(rating || 'unknown'),
        // An advisory with no id of its own is named after its kind, as in `CWE-400: Resource exhaustion`.
        variant: found.text('name').startsWith('CWE-') ? file : '',
        text: () => textOf(found, file),
        sightings: [{ host: hostAt(file), evidence: { output } }],
      });
    }
  };
}

/** The report spells out each metric, as in `NETWORK`, and has no vector. */
function vectorOf(rating: Fields | undefined, metrics: Record<string, string[]>): string {
  const values = Object.entries(metrics).map(([metric, names]) => [
    metric,
    rating
      ?.text(...names)
      .charAt(0)
      .toUpperCase(),
  ]);
  return values.every(([, value]) => value) ? values.map((pair) => pair.join(':')).join('/') : '';
}

function textOf(found: Fields, file: string): RuleText {
  const ratingOf = (version: number) => [...found.all(`cvssv${version}`), ...found.all(`cvssV${version}`)][0];
  const [v2, v3, v4] = [2, 3, 4].map(ratingOf);
  const description = found.text('description');
  return {
    title: advisoryTitle(found.text('name'), file),
    // GitHub's advisories are Markdown, and NVD's are plain text.
    description: /^#{1,3} /m.test(description) ? toolMarkdown(description) : prose(description),
    remediation: 'Update the dependency to a version that the advisory does not list as affected.',
    cvss: firstCvss(
      [vectorOf(v3, VERSION_3), v3?.text('baseScore') ?? '', v3?.text('version') === '3.1' ? '3.1' : '3.0'],
      [v4?.text('vectorString') ?? '', v4?.text('baseScore') ?? ''],
      [vectorOf(v2, VERSION_2), v2?.text('score') ?? found.text('cvssScore')],
    ),
    cves: found.texts('name'),
    cwes: found.texts('cwes', 'cwes/cwe', 'cwe'),
    references: found.texts('references/url', 'references/reference/url'),
  };
}
