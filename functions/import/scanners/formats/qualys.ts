import { firstCvss, numberIn } from '../draft/cvss.ts';
import type { RuleText, Sighting } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostAt } from '../draft/places.ts';
import type { CsvFormat, XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { QualysResults } from './qualys-results.ts';

/** Scan results, asset reports (which describe their QIDs in a glossary at the end), and the API's host detections. */
export const qualysXml: XmlFormat = {
  name: 'qualys',
  roots: ['SCAN', 'ASSET_DATA_REPORT', 'HOST_LIST_VM_DETECTION_OUTPUT'],
  start(results) {
    const tool = new QualysResults(results, 'qualys', 'Qualys');

    const addScanResult = (result: Fields) => {
      const name = result.text('../../../@name');
      const host = hostAt(result.text('../../../@value'), {
        port: result.text('../@port'),
        protocol: result.text('../@protocol'),
        description: name === 'No registered hostname' ? '' : name,
      });
      tool.add(result, result.text('@severity'), {
        rule: result.text('@number'),
        text: () => textOfElement(result),
        sightings: [{ host, evidence: { output: result.verbatim('RESULT') } }],
      });
    };

    const addHost = (host: Fields) => {
      const names = { address: host.text('IP', 'IPV6', 'DNS'), name: host.text('DNS', 'NETBIOS') };
      for (const result of [...host.all('VULN_INFO_LIST/VULN_INFO'), ...host.all('DETECTION_LIST/DETECTION')]) {
        tool.add(result, result.text('SEVERITY') || undefined, {
          rule: result.text('QID'),
          score: numberIn(result.text('CVSS3_FINAL')) ?? numberIn(result.text('CVSS_FINAL')),
          sightings: [sightingOf(result, names)],
        });
      }
    };

    return {
      'CAT/VULN': addScanResult,
      'CAT/PRACTICE': addScanResult,
      'CAT/INFO': addScanResult,
      'CAT/SERVICE': addScanResult,
      'HOST_LIST/HOST': addHost,
      'VULN_DETAILS_LIST/VULN_DETAILS': (details) => tool.describe(details, () => textOfElement(details)),
      '': () => tool.warnOfUnrated(),
    };
  },
};

export const qualysCsv: CsvFormat = {
  name: 'qualys',
  columns: [['QID'], ['Severity', 'Q_SEVERITY'], ['IP', 'DNS', 'Asset IPV4', 'Asset Name']],
  start(results) {
    const tool = new QualysResults(results, 'qualys', 'Qualys');
    return (row) => {
      // Hosts that were down or clean are listed in rows of their own.
      if (row.text('QID', 'Title', 'VULN TITLE') === '') return;
      const cvss = cvssOfRow(row);
      const name = row.text('DNS', 'HOSTNAME', 'FQDN', 'Asset Name', 'NetBIOS');
      tool.add(row, row.text('Q_SEVERITY', 'Severity'), {
        rule: row.text('QID'),
        // An export by CVE has a row, and a score, for each CVE of a QID.
        score: cvss?.score ?? undefined,
        text: () => ({ ...textOfRow(row), cvss }),
        cves: row.texts('CVE ID', 'CVE'),
        sightings: [
          sightingOf(row, {
            address: row.texts('IP', 'Asset IPV4', 'Asset IPV6').find((address) => /\w/.test(address)) ?? name,
            name,
          }),
        ],
      });
    };
  },
};

/** Elements and columns go by the same names. */
function sightingOf(result: Fields, { address, name }: { address: string; name: string }): Sighting {
  const description = [address, 'No registered hostname'].includes(name) ? '' : name;
  return {
    host: hostAt(address, { port: result.text('PORT'), protocol: result.text('PROTOCOL'), description }),
    evidence: { output: result.verbatim('RESULT', 'RESULTS') },
  };
}

/** Qualys writes a score and its vector together: `7.5 (AV:N/…)`. */
function textOfElement(details: Fields): RuleText {
  const version3 = details.text('CVSS3_SCORE/CVSS3_BASE', 'CVSS3_BASE');
  const version2 = details.text('CVSS_SCORE/CVSS_BASE', 'CVSS_BASE');
  const isVersion31 = details.text('CVSS3_SCORE/CVSS3_VERSION', 'CVSS3_VERSION') === '3.1';
  return {
    title: details.text('TITLE'),
    description: fromHtml(details.text('THREAT', 'DIAGNOSIS')),
    risks: fromHtml(details.text('IMPACT', 'CONSEQUENCE')),
    remediation: fromHtml(details.text('SOLUTION')),
    cvss: firstCvss([version3, version3, isVersion31 ? '3.1' : '3.0'], [version2, version2]),
    cves: details.texts('CVE_ID_LIST/CVE_ID/ID', '@cveid'),
    references: details.texts('VENDOR_REFERENCE_LIST/VENDOR_REFERENCE/URL', 'BUGTRAQ_ID_LIST/BUGTRAQ_ID/URL'),
  };
}

function cvssOfRow(row: Fields) {
  const version31 = row.text('CVSS3.1 Base', 'CVSSv3.1 Base (nvd)', 'CVSSv3.1 Base');
  const version30 = row.text('CVSS3 Base', 'CVSSv3 Base (nvd)', 'CVSSv3 Base');
  const version2 = row.text('CVSS Base', 'CVSSv2 Base (nvd)', 'CVSSv2 Base');
  // The columns without "Base" have the score that Qualys adjusted, which is better than none.
  const adjusted = row.text('CVSS3.1', 'CVSS3', 'CVSS');
  return firstCvss([version31, version31, '3.1'], [version30, version30], [version2, version2], ['', adjusted]);
}

function textOfRow(row: Fields): RuleText {
  return {
    title: row.text('Title', 'VULN TITLE'),
    description: fromHtml(row.text('Threat')),
    risks: fromHtml(row.text('Impact')),
    remediation: fromHtml(row.text('Solution')),
    references: row.texts('Vendor Reference'),
  };
}
