import { expect, test } from '@jest/globals';
import { Results } from '../../../../functions/import/scanners/draft/results.ts';
import { CSV_FORMATS, JSON_FORMATS, XML_FORMATS } from '../../../../functions/import/scanners/known-formats.ts';
import { readCsv } from '../../../../functions/import/scanners/syntax/csv.ts';
import { readJson } from '../../../../functions/import/scanners/syntax/json.ts';
import { readXml } from '../../../../functions/import/scanners/syntax/xml.ts';
import { SCAN_FORMATS } from '../../../../shared/domain/scan-formats.ts';
import { FIXTURES, fixture, read, refusalOf, sentenceOf } from './scans.ts';

async function* whole(text) {
  yield text;
}

/** Each format's reader with no other beside it, so that none can hide behind one that is tried first. */
const READERS = [
  ...XML_FORMATS.map((format) => (text) => readXml(whole(text), [format], new Results())),
  ...JSON_FORMATS.map((format) => (text) => readJson(whole(text), [format], new Results())),
  ...CSV_FORMATS.map((format) => (text) => readCsv(text, whole(text), [format], new Results())),
];

async function formatsThatTake(text) {
  const outcomes = await Promise.all(READERS.map((reader) => reader(text).catch(sentenceOf)));
  return outcomes.filter((outcome) => SCAN_FORMATS.includes(outcome));
}

test.each(FIXTURES)('%s fits its own format and no other', async (name) => {
  const text = fixture(name);
  expect(await formatsThatTake(text.replace('scoutsuite_results =', ''))).toEqual([(await read(text)).format]);
});

test('every format has a fixture, and so is fuzzed', async () => {
  const scans = await Promise.all(FIXTURES.map((name) => read(fixture(name))));
  expect(new Set(scans.map(({ format }) => format))).toEqual(new Set(SCAN_FORMATS));
});

const sorted = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => b.localeCompare(a)))
    : value;

test.each(FIXTURES.filter((name) => name.endsWith('.json')))(
  '%s has the same results with its keys in another order',
  async (name) => {
    const summaryOf = async (text) => {
      const { format, rules, dismissedCount } = await read(text);
      return [
        format,
        dismissedCount,
        rules.map(({ rule, severity, content }) => [rule, severity, content.affected_hosts.length].join()).sort(),
      ];
    };
    expect(await summaryOf(JSON.stringify(JSON.parse(fixture(name)), sorted))).toEqual(await summaryOf(fixture(name)));
  },
);

test.each([
  ['nexpose', '<NexposeReport version="2.0"><nodes/></NexposeReport>'],
  ['acunetix', '<ScanGroup><Scan><ReportItems/></Scan></ScanGroup>'],
  ['invicti', '{"Target": {"ScanId": "1"}, "Vulnerabilities": []}'],
  ['burp-api', '{"scan_status": "succeeded", "issue_events": []}'],
  ['nikto', '{"host": "a", "ip": "192.0.2.1", "port": "80", "banner": "", "vulnerabilities": []}'],
  ['testssl', '"id","fqdn/ip","port","severity","finding"\n'],
  ['sslyze', '{"server_scan_results": [], "sslyze_version": "6.0.0"}'],
  ['wpscan', '{"start_memory": 1, "target_url": "https://example.com/", "version": null, "main_theme": null}'],
  ['scoutsuite', 'scoutsuite_results = {"service_list": [], "services": {}}'],
  ['webinspect', '<Scan><Issues/></Scan>'],
  ['checkmarx', '{"results": null, "totalCount": 0}'],
  ['snyk', '{"vulnerabilities": [], "ok": true, "dependencyCount": 3}'],
  ['grype', '{"matches": [], "descriptor": {"name": "grype"}}'],
  ['dependency-check', '{"reportSchema": "1.1", "dependencies": []}'],
])('a clean %s report is a scan with no results', async (format, content) => {
  expect(await read(content)).toMatchObject({ format, rules: [], errors: [], isPartial: false });
  expect(await formatsThatTake(content.replace('scoutsuite_results =', ''))).toEqual([format]);
});

test('an empty list, which several tools write, says how it was read', async () => {
  expect(await read(' [ ]\n')).toMatchObject({ format: 'nuclei', warnings: [expect.stringMatching(/which tool/)] });
});

test.each([
  ["GitLab's report", '{"version": "15.0", "vulnerabilities": [{"id": "1", "name": "A", "severity": "High"}]}'],
  ["npm's audit", '{"auditReportVersion": 2, "vulnerabilities": {"a": {"severity": "high"}}}'],
  ["another tool's OCSF", '[{"metadata": {"product": {"name": "Other"}}, "status_code": "FAIL"}]'],
  ["Syft's inventory", '{"artifacts": [], "descriptor": {"name": "syft"}}'],
  ["Gitleaks 7's report", '[{"line": "a", "offender": "a", "rule": "Key", "file": "a"}]'],
  ['a list of findings', '[{"id": 1, "severity": "high", "finding": "A"}]'],
  ['a sheet of findings', 'id,severity,finding\n1,high,A\n'],
  ['some other analysis', '<analysis><dependencies><dependency/></dependencies></analysis>'],
  ['some other scan', '<Scan><Name>A</Name></Scan>'],
])('%s is not taken for a scan that it resembles', async (_, content) => {
  expect(await refusalOf(content)).toMatch(/not a scan in a known format/);
});

test.each([
  ['{"server_scan_results": [{"server_info": {}, "scan_commands_results": {}}]}', /SSLyze before version 5/],
  ['{"vulnerabilities": [], "dependencyCount": 0, "infrastructureAsCodeIssues": [{"id": "A"}]}', /Snyk IaC.*SARIF/],
])('a form of a known tool that cannot be read is refused, not taken as clean (%#)', async (content, reason) => {
  expect(await refusalOf(content)).toMatch(reason);
});
