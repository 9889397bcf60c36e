import type { Level } from '../../../../shared/domain/levels.ts';
import { Backlog } from '../draft/backlog.ts';
import { type Cvss, firstCvss } from '../draft/cvss.ts';
import type { Sighting } from '../draft/detection.ts';
import { codeAt, hostOfAddress } from '../draft/places.ts';
import { levelNamed, rankOf } from '../draft/severity.ts';
import { joined } from '../draft/strings.ts';
import type { XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { AppScanTexts, type TextKeys, textKeysOf } from './appscan-texts.ts';

const DISMISSED = ['noise', 'passed', 'fixed'];
/** For a report in another language, whose words for the levels are not known. */
const LEVEL_IDS: Record<string, Level> = { 0: 'informational', 1: 'low', 2: 'medium', 3: 'high', 6: 'critical' };
const HIGHLIGHT = /--(begin|end)_(highlight|mark)_tag--/g;

/** The worst issue of a type. Its text may lie later in the file. */
interface Worst {
  severity: Level;
  cvss: Cvss | undefined;
  keys: TextKeys;
}

const isWorse = (a: Omit<Worst, 'keys'>, b: Worst) =>
  (rankOf(a.severity) - rankOf(b.severity) || (a.cvss?.score ?? 0) - (b.cvss?.score ?? 0)) > 0;

export const appscan: XmlFormat = {
  name: 'appscan',
  roots: ['xml-report'],
  marks: ['xml-report/issue-group', 'xml-report/issue-type-group'],
  start(results) {
    const tool = results.of('appscan', 'AppScan');
    const backlog = new Backlog();
    const texts = new AppScanTexts(backlog);
    const urls = new Map<string, string>();
    const entities = new Map<string, string>();
    const worst = new Map<string, Worst>();
    const note = (map: Map<string, string>, item: Fields, text: string) => {
      map.set(backlog.keep(item.text('@id')), backlog.keep(text));
    };

    return {
      ...texts.handlers(),
      'layout/issues-count-limit-message'({ content }) {
        if (/true/i.test(content)) results.markPartial('AppScan found more issues than its report can hold.');
      },
      'url-group/item': (item) => note(urls, item, item.text('name')),
      'entity-group/item': (item) => note(entities, item, joined(': ', item.text('entity-type'), item.text('name'))),
      'issue-group/item'(issue) {
        if (DISMISSED.includes(issue.text('status').toLowerCase())) return tool.dismiss();
        const rule = issue.text('issue-type/ref');
        const severity = levelNamed(issue.text('severity')) ?? levelNamed(issue.text('severity-id'), LEVEL_IDS);
        const sighting = sightingOf(issue, urls.get(issue.text('url/ref')), entities.get(issue.text('entity/ref')));
        tool.add({ rule, severity, cves: issue.texts('@cve', 'cve', 'cve/*'), sightings: [sighting] });
        if (!severity) return;

        // AppScan lists every optional metric, with X for "not defined".
        const vector = issue.text('cvss-vector/vector').replace(/\/[A-Z]{1,3}:X/g, '');
        const cvss = firstCvss([vector, issue.text('cvss-score', 'cvss'), '3.1']);
        const known = worst.get(rule);
        if (known && !isWorse({ severity, cvss }, known)) return;
        worst.set(backlog.keep(rule), backlog.keep({ severity, cvss, keys: textKeysOf(issue) }));
      },
      ''() {
        for (const [rule, { severity, cvss, keys }] of worst) {
          tool.describe({ rule, severity, text: () => ({ ...texts.textOf(keys), cvss }) });
        }
      },
    };
  },
};

function changeOf(difference: Fields): string {
  const what = joined(' ', ...difference.texts('@difference-element', '@name', '@difference-type'));
  return joined(': ', what, difference.texts('@original', '@altered').join(' → '));
}

function sightingOf(issue: Fields, url = issue.text('location'), entity = ''): Sighting {
  const element = entity || (issue.text('element') && issue.texts('element-type', 'element').join(': '));
  const file = url.includes('://') ? '' : issue.text('source-file');
  const variants = issue.all('variant-group/item');
  const details = variants.flatMap((variant) => [
    ...variant.all('differences/item').map(changeOf),
    ...variant
      .all('issue-information/CipherSuites/CipherSuite')
      .map((suite) => suite.texts('SslVersion', 'Name').join(' ')),
    ...variant.texts('issue-information/method-signature'),
  ]);
  return {
    host: file === '' ? hostOfAddress(url, element) : codeAt(file, issue.text('line')),
    evidence: {
      text: [...new Set(issue.texts('variant-group/item/reasoning'))].join('\n'),
      output: joined('\n', details.join('\n'), issue.text('@context')).replace(HIGHLIGHT, ''),
    },
    exchanges: variants.map((variant) => exchangeOf(variant.text('test-http-traffic').replace(HIGHLIGHT, ''))),
  };
}

function exchangeOf(traffic: string) {
  const responseAt = traffic.search(/\nHTTP\/\d/);
  if (responseAt === -1) return { request: traffic, response: '' };
  return { request: traffic.slice(0, responseAt), response: traffic.slice(responseAt) };
}
