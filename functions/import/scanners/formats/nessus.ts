import { firstCvss } from '../draft/cvss.ts';
import type { RuleText } from '../draft/detection.ts';
import { wrappedProse } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import { levelNamed, levelNumberedOrNamed } from '../draft/severity.ts';
import { paragraphs } from '../draft/strings.ts';
import type { XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { type Check, checkIn, failedCheck, isPassed } from './nessus-compliance.ts';

export const nessus: XmlFormat = {
  name: 'nessus',
  roots: ['NessusClientData_v2'],
  start(results) {
    const tool = results.of('nessus', 'Nessus');
    let names = { host: '', other: '' };
    return {
      'ReportHost/HostProperties'(properties) {
        const host = properties.text('../@name');
        const aliases = properties.all('tag').filter((tag) => ['host-fqdn', 'host-ip'].includes(tag.text('@name')));
        names = { host, other: aliases.map((tag) => tag.content.trim()).find((alias) => alias !== host) ?? '' };
      },
      'ReportHost/ReportItem'(item) {
        const name = item.text('../@name');
        const description = names.host === name ? names.other : '';
        const host = hostAt(name, { port: item.text('@port'), protocol: item.text('@protocol'), description });
        const rule = item.text('@pluginID');
        const severity = levelNumberedOrNamed(item.text('@severity'), 0) ?? levelNamed(item.text('risk_factor'));
        const check = checkOf(item);
        if (check && isPassed(check.outcome)) return tool.dismiss();
        if (check) return tool.add({ ...failedCheck(rule, check, host), severity });
        const evidence = { output: item.verbatim('plugin_output') };
        tool.add({ rule, severity, text: () => textOf(item), sightings: [{ host, evidence }] });
      },
    };
  },
};

function textOf(item: Fields): RuleText {
  return {
    title: item.text('@pluginName', 'plugin_name'),
    description: paragraphs(wrappedProse(item.text('synopsis')), wrappedProse(item.text('description'))),
    remediation: wrappedProse(item.text('solution')),
    cvss: firstCvss(
      [item.text('cvss3_vector'), item.text('cvss3_base_score', 'cvssv3')],
      [item.text('cvss4_vector'), item.text('cvss4_base_score')],
      [item.text('cvss_vector'), item.text('cvss_base_score', 'cvss')],
    ),
    cves: item.texts('cve'),
    cwes: item.texts('cwe', 'xref'),
    references: item.texts('see_also'),
  };
}

/** Undefined for a result that is not of a compliance audit. */
function checkOf(item: Fields): Check | undefined {
  const name = item.text('cm:compliance-check-name');
  if (name === '') return undefined;
  const described = checkIn(item.text('description'));
  return {
    name,
    outcome: item.text('cm:compliance-result') || described.outcome,
    info: item.text('cm:compliance-info') || described.info,
    solution: item.text('cm:compliance-solution') || described.solution || item.text('solution'),
    references: item.text('cm:compliance-see-also') || described.references,
    expected: item.text('cm:compliance-policy-value') || described.expected,
    found: item.text('cm:compliance-actual-value') || described.found || item.text('plugin_output'),
  };
}
