import type { RuleText } from '../draft/detection.ts';
import { prose } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import type { Results } from '../draft/results.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined, oneLine } from '../draft/strings.ts';
import type { CsvFormat, JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { textOfCheck } from './testssl-checks.ts';

const SINGLE_CIPHER = /^cipher[-_](\w{1,10}_)?x[\da-f]+$/i;
const UNRATED = ['INFO', 'WARN', 'DEBUG', 'FATAL'];
const TITLE_CHARACTERS = 100;

export const testsslCsv: CsvFormat = {
  name: 'testssl',
  columns: [['id'], ['fqdn/ip'], ['severity'], ['finding']],
  hasNamedRules: true,
  start(results) {
    const add = adderFor(results);
    return (row) => add(row, row.text('fqdn ip'), row.text('port'));
  },
};

export const testsslJson: JsonFormat = {
  name: 'testssl',
  marks: ['scanResult/*/targetHost', 'scanResult/*/rDNS', 'scanResult/*/finding'],
  shapes: { '*': (entry) => ['id', 'ip', 'severity', 'finding'].every((name) => entry.all(name).length > 0) },
  start(results) {
    const add = adderFor(results);
    return {
      '*': (entry) => add(entry, entry.text('ip'), entry.text('port')),
      'scanResult/*'(target) {
        const address = `${target.text('targetHost', 'target host')}/${target.text('ip')}`;
        // A fault of the scan itself stands among the targets.
        const entries = [target, ...target.all('*/*')].filter((entry) => entry.text('severity') !== '');
        for (const entry of entries) add(entry, address, target.text('port'));
      },
    };
  },
};

function adderFor(results: Results) {
  const tool = results.of('testssl', 'testssl.sh');
  return (entry: Fields, address: string, port: string): void => {
    // A server with several certificates has entries such as `cert_trust <hostCert#2>`.
    const id = entry.text('id').replace(/ ?<[^<>]*>$/, '');
    const rating = entry.text('severity').toUpperCase();
    const finding = entry.text('finding');
    const [name = '', ip = ''] = address.split('/');
    if (rating === 'FATAL' || (id === 'scanTime' && rating === 'WARN')) {
      results.markPartial(joined(': ', 'The scan did not finish', name, finding));
    }
    if (rating === 'OK') tool.dismiss();
    // The grade only sums up the other entries.
    if (rating === 'OK' || UNRATED.includes(rating) || id === 'overall_grade') return;

    const rule = SINGLE_CIPHER.test(id) ? 'cipher' : id;
    const host = hostAt(name || ip, { port, protocol: 'tcp', description: name === '' || name === ip ? '' : ip });
    tool.add({
      rule,
      severity: levelNamed(rating),
      text: () => textOf(rule, entry),
      cves: entry.texts('cve'),
      sightings: [{ host, evidence: { output: rule === 'cipher' ? finding : `${entry.text('id')}: ${finding}` } }],
    });
  };
}

function textOf(id: string, entry: Fields): RuleText {
  const finding = entry.text('finding');
  const text = textOfCheck(id, finding) ?? {
    title: oneLine(joined(': ', id.replace(/^TLS1_/, 'TLS 1.').replaceAll('_', ' '), finding), TITLE_CHARACTERS),
    description: prose(`The check ${id} of testssl.sh reports: ${finding}`),
  };
  return { ...text, cwes: entry.texts('cwe') };
}
