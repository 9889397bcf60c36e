import { firstCvss, numberIn } from '../draft/cvss.ts';
import type { RuleText } from '../draft/detection.ts';
import { section, wrappedProse } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import { levelNamed, levelOfScore, levelOfScoreOrName } from '../draft/severity.ts';
import { paragraphs } from '../draft/strings.ts';
import type { CsvFormat, XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

const isFalsePositive = (threat: string, score: string) => /^false positive$/i.test(threat) || numberIn(score) === -1;

export const openvasXml: XmlFormat = {
  name: 'openvas',
  roots: ['report', 'get_reports_response', 'get_results_response'],
  marks: ['report/@format_id', 'report/results', 'report/scan_start', 'get_results_response/@status'],
  start(results) {
    const tool = results.of('openvas', 'OpenVAS');
    const add = (result: Fields) => {
      const isGone = result.text('delta') === 'gone';
      if (isGone || isFalsePositive(result.text('threat'), result.text('severity'))) return tool.dismiss();
      // `443/tcp`, `general/tcp`, or in older reports `https (443/tcp)`.
      const [, port, protocol] = /\b(\d{1,5})\/(\w+)/.exec(result.text('port')) ?? [];
      const host = hostAt(result.text('host', 'host/ip'), {
        port,
        protocol,
        description: result.text('host/hostname'),
      });
      tool.add({
        rule: result.text('nvt/@oid'),
        severity: levelOfScoreOrName(result.text('severity', 'nvt/cvss_base')) ?? levelNamed(result.text('threat')),
        score: numberIn(result.text('severity')),
        text: () => textOfResult(result),
        sightings: [{ host, evidence: { output: result.verbatim('description') } }],
      });
    };
    return {
      'results/result': add,
      'get_results_response/result': add,
      'report/scan_run_status'({ content }) {
        if (!['', 'Done'].includes(content.trim()))
          results.warn(`The scan had not finished: its status is ${content.trim()}.`);
      },
    };
  },
};

export const openvasCsv: CsvFormat = {
  name: 'openvas',
  columns: [['NVT OID'], ['CVSS', 'Severity']],
  start(results) {
    const tool = results.of('openvas', 'OpenVAS');
    return (row) => {
      if (isFalsePositive(row.text('Severity'), row.text('CVSS', 'Severity'))) return tool.dismiss();
      const service = {
        port: row.text('Port'),
        protocol: row.text('Port Protocol'),
        description: row.text('Hostname'),
      };
      const host = hostAt(row.text('IP', 'Hostname'), service);
      tool.add({
        rule: row.text('NVT OID'),
        severity: levelOfScore(row.text('CVSS', 'Severity')) ?? levelNamed(row.text('Severity')),
        score: numberIn(row.text('CVSS', 'Severity')),
        text: () => textOfRow(row),
        sightings: [{ host, evidence: { output: row.verbatim('Specific Result') } }],
      });
    };
  },
};

function descriptionOf(summary = '', insight = '', affected = '', method = ''): string {
  return paragraphs(
    wrappedProse(summary),
    wrappedProse(insight),
    section('Affected software', wrappedProse(affected)),
    section('Detection method', wrappedProse(method)),
  );
}

/** `summary=…|insight=…`. A value may itself hold a bar. */
function tagsOf(text: string): Map<string, string> {
  const tags = text.split(/\|(?=[a-z_]{1,30}=)/, 100);
  return new Map(tags.map((tag) => [tag.slice(0, tag.indexOf('=')), tag.slice(tag.indexOf('=') + 1)]));
}

function textOfResult(result: Fields): RuleText {
  const tags = tagsOf(result.text('nvt/tags'));
  const vector = result.text('nvt/severities/severity/value') || (tags.get('cvss_base_vector') ?? '');
  return {
    title: result.text('nvt/name', 'name'),
    description: descriptionOf(tags.get('summary'), tags.get('insight'), tags.get('affected'), tags.get('vuldetect')),
    risks: wrappedProse(tags.get('impact') ?? ''),
    remediation: wrappedProse(result.text('nvt/solution') || (tags.get('solution') ?? '')),
    cvss: firstCvss([vector, result.text('nvt/cvss_base', 'severity')]),
    cves: result.texts('nvt/refs/ref/@id', 'nvt/cve'),
    references: result.texts('nvt/refs/ref/@id', 'nvt/xref'),
  };
}

function textOfRow(row: Fields): RuleText {
  return {
    title: row.text('NVT Name'),
    description: descriptionOf(
      row.text('Summary'),
      row.text('Vulnerability Insight'),
      row.text('Affected Software OS'),
      row.text('Vulnerability Detection Method'),
    ),
    risks: wrappedProse(row.text('Impact')),
    remediation: wrappedProse(row.text('Solution')),
    cves: row.texts('CVEs'),
    references: row.text('Other References').split(/,(?=\s*(?:URL:)?http)/),
  };
}
