import { firstCvss } from '../draft/cvss.ts';
import type { RuleText, Sighting } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostOfAddress } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { paragraphs } from '../draft/strings.ts';
import type { XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

export const acunetix: XmlFormat = {
  name: 'acunetix',
  roots: ['ScanGroup'],
  start(results) {
    const tool = results.of('acunetix', 'Acunetix');
    let startUrl = '';
    return {
      'Scan/StartURL'(url) {
        startUrl = url.content.trim();
      },
      'Scan/Aborted'({ content }) {
        if (/true/i.test(content)) results.markPartial('A scan in the file was aborted.');
      },
      'ReportItems/ReportItem'(item) {
        if (/^(true|1)$/i.test(item.text('IsFalsePositive'))) return tool.dismiss();
        tool.add({
          rule: item.text('Name'),
          severity: levelNamed(item.text('Severity')),
          text: () => textOf(item),
          sightings: [sightingOf(item, startUrl)],
        });
      },
    };
  },
};

function textOf(item: Fields): RuleText {
  return {
    title: item.text('Name'),
    description: paragraphs(fromHtml(item.text('Description')), fromHtml(item.text('DetailedInformation'))),
    risks: fromHtml(item.text('Impact')),
    remediation: fromHtml(item.text('Recommendation')),
    cvss: firstCvss(
      [item.text('CVSS3/Descriptor'), item.text('CVSS3/Score')],
      [item.text('CVSS4/Descriptor'), item.text('CVSS4/Score')],
      [item.text('CVSS/Descriptor'), item.text('CVSS/Score')],
    ),
    cves: item.texts('Name', 'CVEList/CVE', 'CVEList/CVE/Id'),
    cwes: item.texts('CWEList/CWE', 'CWE'),
    references: item.texts('References/Reference/URL'),
  };
}

/** `Affects` is a path from the site's root, a whole URL, or words such as `Web Server`. */
function urlOf(affects: string, startUrl: string): string {
  if (/^https?:\/\//i.test(affects)) return affects;
  const [site = ''] = /^(https?:\/\/)?[^/]*/i.exec(startUrl) ?? [];
  return affects.startsWith('/') ? site + affects : startUrl;
}

function sightingOf(item: Fields, startUrl: string): Sighting {
  const parameter = item.text('Parameter').replace('<empty>', '');
  return {
    host: hostOfAddress(urlOf(item.text('Affects'), startUrl), parameter && `Parameter: ${parameter}`),
    evidence: { html: item.text('Details') },
    exchanges: [{ request: item.text('TechnicalDetails/Request'), response: item.text('TechnicalDetails/Response') }],
  };
}
