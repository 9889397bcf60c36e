import type { RuleText } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostOfAddress } from '../draft/places.ts';
import { levelNumbered } from '../draft/severity.ts';
import type { XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

export const webinspect: XmlFormat = {
  name: 'webinspect',
  roots: ['Sessions', 'Scan'],
  marks: ['Session/@requestId', 'Session/Issues', 'Scan/Issues', 'Scan/PolicyName'],
  start(results) {
    const tool = results.of('webinspect', 'WebInspect');
    const add = (issue: Fields) => {
      // In a full export, what was sent and received is on the session around the issue.
      const nearest = (...names: string[]) => issue.text(...names, ...names.map((name) => `../../${name}`));
      const parameter = nearest('AttackParamDescriptor');
      tool.add({
        rule: issue.text('VulnerabilityID'),
        severity: levelNumbered(issue.text('Severity'), 0),
        variant: issue.text('Name'),
        text: () => textOf(issue),
        sightings: [
          {
            host: hostOfAddress(nearest('URL'), parameter && `Parameter: ${parameter}`),
            evidence: { html: sectionOf(issue, 'Execution') },
            exchanges: [{ request: nearest('VulnerableSession', 'RawRequest'), response: nearest('RawResponse') }],
          },
        ],
      });
    };
    const addSession = (session: Fields) => session.all('Issues/Issue').forEach(add);
    return { 'Sessions/Session': addSession, 'Scan/Session': addSession, 'Issues/Issue': add };
  },
};

const sectionOf = (issue: Fields, name: string) =>
  issue
    .all('ReportSection')
    .find((section) => section.text('Name') === name)
    ?.text('SectionText') ?? '';

function textOf(issue: Fields): RuleText {
  const references = sectionOf(issue, 'Reference Info');
  return {
    title: issue.text('Name'),
    description: fromHtml(sectionOf(issue, 'Summary')),
    risks: fromHtml(sectionOf(issue, 'Implication')),
    remediation: fromHtml(sectionOf(issue, 'Fix')),
    cves: [issue.text('Name'), sectionOf(issue, 'Summary'), references],
    cwes: issue.texts('Classifications/Classification/@identifier'),
    references: [references],
  };
}
