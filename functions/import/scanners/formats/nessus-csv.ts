import { firstCvss } from '../draft/cvss.ts';
import type { RuleText } from '../draft/detection.ts';
import { wrappedProse } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import { levelNamed, levelNumbered } from '../draft/severity.ts';
import { paragraphs } from '../draft/strings.ts';
import type { CsvFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { type Check, checkIn, failedCheck, isPassed, OUTCOME_LEVELS } from './nessus-compliance.ts';

// Nessus, Tenable Security Center and Tenable Vulnerability Management each name the columns in their own way.
const PLUGIN = ['Plugin ID', 'Plugin', 'definition.id'];
const SEVERITY = ['Risk', 'Severity', 'Risk Factor', 'definition.severity'];
const TITLE = ['Plugin Name', 'Name', 'definition.name'];
const ADDRESS = ['IP Address', 'asset.display_ipv4_address', 'asset.ipv4_addresses'];
const HOST_NAME = ['DNS Name', 'FQDN', 'asset.display_fqdn', 'asset.host_name', 'asset.name', 'NetBIOS Name'];
const SOLUTION = ['Solution', 'Steps to Remediate', 'definition.solution'];
const STATE = ['Vulnerability State', 'State'];

export const nessusCsv: CsvFormat = {
  name: 'nessus-csv',
  columns: [PLUGIN, SEVERITY],
  start(results) {
    const tool = results.of('nessus', 'Nessus');
    return (row) => {
      const risk = row.text(...SEVERITY) || 'None';
      const name = row.text('Host', ...ADDRESS, ...HOST_NAME);
      const description = row.texts(...HOST_NAME, ...ADDRESS).find((alias) => alias !== name);
      const host = hostAt(name, { port: row.text('Port', 'asset.port'), protocol: row.text('Protocol'), description });
      const rule = row.text(...PLUGIN);
      const severity = levelNamed(risk, OUTCOME_LEVELS) ?? levelNumbered(risk, 0);
      const output = row.verbatim('Plugin Output', 'Plugin Text', 'output').replace(/^Plugin Output: ?/, '');
      const check = checkOf(row, risk, output);
      if (isPassed(check?.outcome ?? '') || /^fixed$/i.test(row.text(...STATE))) return tool.dismiss();
      if (check?.name) return tool.add({ ...failedCheck(rule, check, host), severity });
      tool.add({
        rule,
        severity,
        text: () => textOf(row),
        cves: row.texts('CVE', 'definition.cve'),
        sightings: [{ host, evidence: { output: paragraphs(check && row.text('Description'), output) } }],
      });
    };
  },
};

/** Undefined for a result that is not of a compliance audit. */
function checkOf(row: Fields, risk: string, output: string): Check | undefined {
  const description = row.text('Description');
  const isOutcome = isPassed(risk) || Object.hasOwn(OUTCOME_LEVELS, risk.toLowerCase());
  // Security Center gives each check a plugin of its own, and leaves the outcome in the output.
  const stated = isOutcome ? risk : /<cm:compliance-result>(\w{1,20})</.exec(output)?.[1];
  if (!stated && !description.startsWith('"')) return undefined;

  const check = checkIn(description);
  const outcome = stated ?? check.outcome;
  const solution = check.solution || row.text(...SOLUTION);
  const references = check.references || row.text('See Also');
  return outcome === '' ? undefined : { ...check, outcome, solution, references, found: check.found || output.trim() };
}

function textOf(row: Fields): RuleText {
  return {
    title: row.text(...TITLE),
    description: paragraphs(
      wrappedProse(row.text('Synopsis', 'definition.synopsis')),
      wrappedProse(row.text('Description', 'definition.description')),
    ),
    remediation: wrappedProse(row.text(...SOLUTION)),
    cvss: firstCvss(
      [
        row.text('CVSS V3 Vector', 'CVSS3 Vector', 'definition.cvss3.base_vector'),
        row.text(
          'CVSS v3.0 Base Score',
          'CVSS V3 Base Score',
          'CVSS3 Base Score',
          'CVSSv3',
          'definition.cvss3.base_score',
        ),
      ],
      [
        row.text('CVSS V4 Vector', 'CVSS4 Vector', 'definition.cvss4.base_vector'),
        row.text('CVSS v4.0 Base Score', 'CVSS V4 Base Score', 'CVSS4 Base Score', 'definition.cvss4.base_score'),
      ],
      [
        row.text('CVSS V2 Vector', 'CVSS Vector', 'definition.cvss2.base_vector'),
        row.text(
          'CVSS v2.0 Base Score',
          'CVSS V2 Base Score',
          'CVSS Base Score',
          'CVSS',
          'definition.cvss2.base_score',
        ),
      ],
    ),
    cwes: row.texts('XREF', 'Cross References', 'CWE', 'definition.cwe'),
    references: row.texts('See Also', 'definition.see_also'),
  };
}
