import { firstCvss } from '../draft/cvss.ts';
import type { Detection, RuleText } from '../draft/detection.ts';
import { clip } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined, labelled } from '../draft/strings.ts';
import { toolMarkdown } from '../draft/wording.ts';
import type { JsonFormat } from '../format.ts';
import { unknownFormat } from '../refusals.ts';
import type { Fields } from '../syntax/fields.ts';

/** A project is the document or an item of it, and an image's applications are projects too. */
const PROJECTS = ['', '*/', 'applications/*/', '*/applications/*/'];

const isVulnerability = (found: Fields) => ['id', 'packageName', 'from'].every((name) => found.all(name).length > 0);

export const snyk: JsonFormat = {
  name: 'snyk',
  marks: ['dependencyCount', '*/dependencyCount'],
  shapes: { 'vulnerabilities/*': isVulnerability, '*/vulnerabilities/*': isVulnerability },
  start(results) {
    const tool = results.of('snyk', 'Snyk');
    const ofProject: Record<string, (record: Fields) => void> = {
      'vulnerabilities/*': (found) => tool.add(detectionOf(found)),
      'filtered/ignore/*': tool.dismiss,
      'filtered/patch/*': tool.dismiss,
      'infrastructureAsCodeIssues/*'() {
        throw unknownFormat('The file is from Snyk IaC. Export that as SARIF, with --sarif.');
      },
    };
    const handlers = PROJECTS.flatMap((project) =>
      Object.entries(ofProject).map(([path, handle]) => [project + path, handle]),
    );
    return {
      ...Object.fromEntries(handlers),
      '*'(project) {
        const error = project.text('error');
        if (error !== '') results.markPartial(`Snyk could not test ${project.text('path') || 'a project'}: ${error}`);
      },
    };
  },
};

function detectionOf(found: Fields): Detection {
  const chain = found.texts('from');
  // The chain starts with the project, whose own version changes with every release.
  const project = (chain[0] ?? '').replace(/^docker-image\|/, '').replace(/(?<=.)@[^@]*$/, '');
  const installed = joined(' ', found.text('packageName', 'name'), found.text('version'));
  const output = labelled({
    'Comes in through': chain.slice(1).join(' > '),
    'Fixed in': found.texts('fixedIn').join(', '),
  });
  return {
    rule: found.text('id'),
    severity: levelNamed(found.text('severityWithCritical', 'severity')),
    text: () => textOf(found),
    sightings: [{ host: hostAt(joined(': ', project, installed)), evidence: { output } }],
  };
}

/** A package often has several advisories of one kind, which only their ids tell apart. */
function titleOf(found: Fields): string {
  const title = joined(' in ', found.text('title'), found.text('packageName'));
  const id = found.text('identifiers/CVE', 'id');
  return title.includes(id) || found.text('type') === 'license' ? title : `${title} (${id})`;
}

function textOf(found: Fields): RuleText {
  const sections = clip(found.text('description')).split(/^(?=## )/m);
  const isAdvice = (text: string) => text.startsWith('## Remediation');
  const about = sections.filter((text) => !isAdvice(text) && !text.startsWith('## References'));
  const withoutHeading = (texts: string[]) => toolMarkdown(texts.join('').replace(/^## .*/, ''));
  const sources = found.all('cvssSources').slice(0, 20);
  return {
    title: titleOf(found),
    description: withoutHeading(about),
    remediation: withoutHeading(sections.filter(isAdvice)),
    cvss: firstCvss(
      [found.text('CVSSv3'), scoreOf(found, sources)],
      ...sources.map((source): [string, string] => [source.text('vector'), source.text('baseScore')]),
    ),
    cves: found.texts('identifiers/CVE'),
    cwes: found.texts('identifiers/CWE'),
    references: [...found.texts('references/url'), ...sections.filter((text) => text.startsWith('## References'))],
  };
}

/** `cvssScore` is of version 4.0 where Snyk has one, and then is not the score of `CVSSv3`. */
function scoreOf(found: Fields, sources: Fields[]): string {
  const source = sources.find((candidate) => candidate.text('vector') === found.text('CVSSv3'));
  return source?.text('baseScore') || found.text('cvssScore');
}
