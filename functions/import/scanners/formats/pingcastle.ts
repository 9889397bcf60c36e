import type { Level } from '../../../../shared/domain/levels.ts';
import { numberIn } from '../draft/cvss.ts';
import { prose } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import { labelled, paragraphs } from '../draft/strings.ts';
import { firstSentence } from '../draft/wording.ts';
import type { XmlFormat } from '../format.ts';

export const pingcastle: XmlFormat = {
  name: 'pingcastle',
  roots: ['HealthcheckData'],
  start(results) {
    const tool = results.of('pingcastle', 'PingCastle');
    let domain = '';
    return {
      'HealthcheckData/DomainFQDN'({ content }) {
        domain = content.trim();
      },
      'RiskRules/HealthcheckRiskRule'(risk) {
        const rationale = risk.text('Rationale');
        const rating = labelled({
          Points: risk.text('Points'),
          Category: risk.text('Category'),
          Model: risk.text('Model'),
        });
        const output = paragraphs(rating, risk.texts('Details/*').join('\n'));
        tool.add({
          rule: risk.text('RiskId'),
          severity: levelOfPoints(numberIn(risk.text('Points'))),
          text: () => ({ title: titleOf(rationale), description: prose(rationale), cves: [rationale] }),
          sightings: [{ host: hostAt(domain), evidence: { text: rationale, output } }],
        });
      },
    };
  },
};

/** The count at the end of a rationale changes from one scan to the next, and a title does not. */
function titleOf(rationale: string): string {
  const title = firstSentence(rationale).replace(/(: \d[^:]{0,40}| \[\d[^[]{0,80}\]|\.)$/, '');
  return title.replace(/^Number of (.)/, (_, initial: string) => initial.toUpperCase());
}

function levelOfPoints(points: number | undefined): Level | undefined {
  if (points === undefined) return undefined;
  if (points > 30) return 'critical';
  if (points > 15) return 'high';
  if (points > 5) return 'medium';
  return points > 0 ? 'low' : 'informational';
}
