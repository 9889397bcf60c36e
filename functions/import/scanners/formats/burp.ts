import { type Evidence, type RuleText, ruleByName } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostOfAddress } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined, labelled, paragraphs } from '../draft/strings.ts';
import type { XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { decodedAt } from './base64.ts';

/** Burp gives this one type to every issue that an extension reports. */
export const FROM_EXTENSION = '134217728';

export const burpRule = (type: string, name: string) =>
  type === FROM_EXTENSION ? ruleByName(type, name) : { rule: type };

const isFalsePositive = (issue: Fields) =>
  issue.texts('severity', 'confidence').some((word) => /^false.positive$/i.test(word));

export const burp: XmlFormat = {
  name: 'burp',
  roots: ['issues'],
  marks: ['issues/@burpVersion', 'issue/serialNumber', 'issue/type'],
  start(results) {
    const tool = results.of('burp', 'Burp Suite');
    return {
      'issues/issue'(issue) {
        if (isFalsePositive(issue)) return tool.dismiss();
        const path = issue.text('path');
        const location = issue.text('location');
        const part = location.startsWith(path) ? location.slice(path.length).replace(/^\s*\[(.*)\]$/, '$1') : location;
        const url = issue.text('host') + (path === '' || path.startsWith('/') ? path : `/${path}`);
        const exchanges = [...issue.all('requestresponse'), ...issue.all('collaboratorEvent/requestresponse')].map(
          (pair) => ({ request: decodedAt(pair, 'request'), response: decodedAt(pair, 'response') }),
        );
        tool.add({
          ...burpRule(issue.text('type'), issue.text('name')),
          severity: levelNamed(issue.text('severity')),
          variant: issue.text('name'),
          text: () => textOf(issue),
          sightings: [{ host: hostOfAddress(url, part), evidence: evidenceOf(issue), exchanges }],
        });
      },
    };
  },
};

function textOf(issue: Fields): RuleText {
  return {
    title: issue.text('name'),
    description: fromHtml(issue.text('issueBackground', 'issueDetail')),
    remediation: paragraphs(fromHtml(issue.text('remediationBackground')), fromHtml(issue.text('remediationDetail'))),
    cves: issue.texts('name', 'issueDetail', 'references'),
    cwes: issue.texts('vulnerabilityClassifications', 'issueBackground'),
    references: issue.texts('references'),
  };
}

function evidenceOf(issue: Fields): Evidence {
  const interactions = issue.all('collaboratorEvent').map((event) =>
    labelled({
      'Collaborator interaction': event.text('interactionType'),
      From: event.text('originIp'),
      At: event.text('time'),
      Lookup: joined(' ', event.text('lookupType'), event.text('lookupHost')),
    }),
  );
  const analyses = [...issue.all('staticAnalysis'), ...issue.all('dynamicAnalysis')].map((analysis) =>
    labelled({ Source: analysis.text('source'), Sink: analysis.text('sink'), Proof: analysis.text('poc') }),
  );
  return {
    html: issue.text('issueDetail'),
    text: labelled({ Confidence: issue.text('confidence') }),
    output: paragraphs(
      issue.texts('issueDetailItems/issueDetailItem').join('\n'),
      [...interactions, ...analyses].join('\n\n'),
    ),
  };
}
