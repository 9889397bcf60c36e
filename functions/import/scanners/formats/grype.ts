import { firstCvss } from '../draft/cvss.ts';
import type { Detection, RuleText } from '../draft/detection.ts';
import { wrappedProse } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined, labelled } from '../draft/strings.ts';
import { advisoryTitle } from '../draft/wording.ts';
import type { JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { Spool } from '../syntax/spool.ts';

const UNRATED = 'Grype has no rating for some vulnerabilities. They are informational, so review them.';

const NO_FIX = new Map([
  ['not-fixed', 'none yet'],
  ['wont-fix', 'the maintainer plans none'],
]);

export const grype: JsonFormat = {
  name: 'grype',
  marks: ['matches/*/vulnerability/id', 'ignoredMatches/*/vulnerability/id'],
  shapes: { descriptor: (descriptor) => descriptor.text('name') === 'grype' },
  start(results) {
    const tool = results.of('grype', 'Grype');
    // The image or folder that was scanned is named after the matches.
    const matches = new Spool();
    return {
      'matches/*': matches.add,
      'ignoredMatches/*': tool.dismiss,
      ''(report) {
        const target = report.text('source/target/userInput', 'source/target/path', 'source/target');
        for (const match of matches.drain()) {
          if (severityOf(match) === 'Unknown') results.warn(UNRATED);
          tool.add(detectionOf(match, target === '.' ? '' : target));
        }
      },
    };
  },
};

const severityOf = (match: Fields) => match.text('vulnerability/severity') || 'Unknown';

function detectionOf(match: Fields, target: string): Detection {
  const installed = match.texts('artifact/name', 'artifact/version').join(' ');
  const fixed = match.texts('vulnerability/fix/versions').join(' or ');
  const output = labelled({
    Type: match.text('artifact/type'),
    Path: match.texts('artifact/locations/path').slice(0, 10).join(', '),
    Fix: fixed || (NO_FIX.get(match.text('vulnerability/fix/state')) ?? ''),
  });
  return {
    rule: match.text('vulnerability/id'),
    severity: levelNamed(severityOf(match), { negligible: 'informational' }),
    text: () => textOf(match),
    cves: match.texts('vulnerability/id', 'relatedVulnerabilities/id'),
    fix: fixed && `Upgrade ${installed} to ${fixed}.`,
    sightings: [{ host: hostAt(joined(': ', target, installed)), evidence: { output } }],
  };
}

/** An advisory's own ratings before those of related ones, and version 3 before 4.0 and 2.0. */
function scoresOf(advisories: Fields[]): [string, string][] {
  const ratings = advisories.flatMap((advisory) => advisory.all('cvss')).slice(0, 100);
  return ['3', '4', '2']
    .flatMap((version) => ratings.filter((rating) => rating.text('version').startsWith(version)))
    .map((rating) => [rating.text('vector'), rating.text('metrics/baseScore')]);
}

function textOf(match: Fields): RuleText {
  const [own, related] = [match.all('vulnerability'), match.all('relatedVulnerabilities')];
  const descriptions = new Set(match.texts('vulnerability/description', 'relatedVulnerabilities/description'));
  // A distribution's advisory may cover several CVEs, and the worst of them speaks for it.
  const worstFirst = related.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return {
    title: advisoryTitle(match.text('vulnerability/id'), match.text('artifact/name')),
    description: [...descriptions].map(wrappedProse).join('\n\n'),
    cvss: firstCvss(...scoresOf(own), ...scoresOf(worstFirst)),
    cwes: match.texts('vulnerability/cwes/cwe', 'relatedVulnerabilities/cwes/cwe'),
    references: [...own, ...related].flatMap((advisory) => advisory.texts('dataSource', 'urls')),
  };
}

const scoreOf = (advisory: Fields) => firstCvss(...scoresOf([advisory]))?.score ?? 0;
