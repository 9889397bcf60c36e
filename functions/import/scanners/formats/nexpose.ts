import { escapeText } from 'entities';
import { firstCvss, numberIn } from '../draft/cvss.ts';
import type { RuleText } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostAt } from '../draft/places.ts';
import { levelOfScore } from '../draft/severity.ts';
import { detach } from '../draft/strings.ts';
import type { XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { innerHtmlOf, linkTo } from './markup.ts';

const UNFINISHED = ['stopped', 'aborted', 'error', 'running', 'paused'];
const HTML_TAGS = new Map([
  ['Paragraph', 'p'],
  ['UnorderedList', 'ul'],
  ['OrderedList', 'ol'],
  ['ListItem', 'li'],
  ['Table', 'table'],
  ['TableRow', 'tr'],
  ['TableCell', 'td'],
]);

export const nexpose: XmlFormat = {
  name: 'nexpose',
  roots: ['NexposeReport'],
  start(results) {
    const tool = results.of('nexpose', 'Nexpose');
    const undescribed = new Set<string>();

    function addTest(test: Fields, host: ReturnType<typeof hostAt>): void {
      const status = test.text('@status');
      if (status === 'not-vulnerable' || status.startsWith('exception')) tool.dismiss();
      if (!status.startsWith('vulnerable') && status !== 'potential') return;
      const rule = test.text('@id').toLowerCase();
      const text = status.endsWith('potential') ? 'Nexpose could not confirm this result.' : '';
      // The rating comes with the vulnerability's definition, after every node.
      tool.add({ rule, severity: 'informational', sightings: [{ host, evidence: { html: htmlOf(test), text } }] });
      if (!undescribed.has(rule)) undescribed.add(detach(rule));
    }

    return {
      'scans/scan'(scan) {
        const status = scan.text('@status');
        if (UNFINISHED.includes(status)) results.markPartial(`A scan in the file did not finish (${status}).`);
      },
      'nodes/node'(node) {
        const address = node.text('@address');
        const description = node.text('names/name');
        for (const test of node.all('tests/test')) addTest(test, hostAt(address, { description }));
        for (const endpoint of node.all('endpoints/endpoint')) {
          const service = { port: endpoint.text('@port'), protocol: endpoint.text('@protocol'), description };
          for (const test of endpoint.all('services/service/tests/test')) addTest(test, hostAt(address, service));
        }
      },
      'VulnerabilityDefinitions/vulnerability'(definition) {
        const rule = definition.text('@id').toLowerCase();
        const isHarmless = numberIn(definition.text('@cvssScore')) === 0;
        const severity = isHarmless ? 'informational' : levelOfScore(definition.text('@severity'));
        tool.describe({ rule, severity, variant: definition.text('@title'), text: () => textOf(definition) });
        undescribed.delete(rule);
      },
      ''() {
        for (const rule of undescribed) results.warn(`The file does not rate ${rule}, so it is informational.`);
      },
    };
  },
};

function textOf(definition: Fields): RuleText {
  const references = definition.texts('references/reference');
  const markdownAt = (path: string) => fromHtml(definition.all(path).map(htmlOf).join(''));
  return {
    title: definition.text('@title'),
    description: markdownAt('description'),
    remediation: markdownAt('solution'),
    cvss: firstCvss(
      [definition.text('@cvssV3Vector'), definition.text('@cvssV3Score')],
      [definition.text('@cvssVector'), definition.text('@cvssScore')],
    ),
    cves: references,
    references,
  };
}

/** Nexpose has its own names for HTML's elements. */
function htmlOf(element: Fields): string {
  const inner = innerHtmlOf(element, htmlOf);
  if (element.name === 'URLLink') {
    return linkTo(element.text('@LinkURL', '@href'), inner.trim() || escapeText(element.text('@LinkTitle')));
  }
  const isCode = element.text('@preformat', '@preFormat') === 'true';
  const tag = isCode ? 'pre' : (HTML_TAGS.get(element.name) ?? 'div');
  // An item's or a cell's first paragraph belongs on its line.
  const content = tag === 'li' || tag === 'td' ? inner.replace(/^(\s*<p>)+/, '').replace('</p>', '<br>') : inner;
  return `<${tag}>${content}</${tag}>`;
}
