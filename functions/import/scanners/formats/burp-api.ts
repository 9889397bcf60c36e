import type { Exchange, RuleText, Sighting } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostOfAddress } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { labelled, paragraphs } from '../draft/strings.ts';
import type { JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { burpRule } from './burp.ts';

/** Stored, timed and out-of-band evidence each keep their requests in a place of their own. */
const EXCHANGES = [
  'request_response',
  'originating_request_response',
  'retrieval_request_response',
  '*/request_response',
];

export const burpApi: JsonFormat = {
  name: 'burp-api',
  marks: ['issue_events', 'issue_events/*/issue', 'scan_metrics/crawl_requests_made'],
  start(results) {
    const tool = results.of('burp', 'Burp Suite');
    return {
      'issue_events/*'(event) {
        const [issue = event] = event.all('issue');
        const isFalsePositive = issue.texts('severity', 'confidence').includes('false_positive');
        if (isFalsePositive || event.text('type') === 'issue_resolved') return tool.dismiss();
        tool.add({
          ...burpRule(issue.text('type_index'), issue.text('name')),
          severity: levelNamed(issue.text('severity'), { undefined: 'informational' }),
          variant: issue.text('name'),
          text: () => textOf(issue),
          sightings: [sightingOf(issue)],
        });
      },
      ''(scan) {
        const status = scan.text('scan_status');
        if (status !== '' && status !== 'succeeded') results.markPartial(`The scan had not finished (${status}).`);
      },
    };
  },
};

function textOf(issue: Fields): RuleText {
  return {
    title: issue.text('name'),
    description: fromHtml(issue.text('issue_background', 'description', 'name')),
    remediation: paragraphs(fromHtml(issue.text('remediation_background')), fromHtml(issue.text('remediation'))),
    cves: issue.texts('name', 'description'),
  };
}

function sightingOf(issue: Fields): Sighting {
  const path = issue.text('path');
  const caption = issue.text('caption');
  const part = caption.startsWith(path) ? caption.slice(path.length).replace(/^\s*\[(.*)\]$/, '$1') : caption;
  return {
    host: hostOfAddress(issue.text('origin') + path, part),
    evidence: {
      html: issue.text('description'),
      text: labelled({ Confidence: issue.text('confidence') }),
      output: issue.texts('evidence/information_items').join('\n'),
    },
    exchanges: EXCHANGES.flatMap((place) => issue.all(`evidence/${place}`)).map(exchangeOf),
  };
}

/** A message comes in segments of base64. Burp leaves out the middle of a long one. */
function exchangeOf(pair: Fields): Exchange {
  const bytesOf = (segment: Fields) =>
    segment.text('type') === 'SnipSegment' ? Buffer.from('\n[…]\n') : Buffer.from(segment.text('data'), 'base64');
  const messageAt = (side: string) => Buffer.concat(pair.all(side).map(bytesOf)).toString();
  return { request: messageAt('request'), response: messageAt('response') };
}
