import { expect, test } from '@jest/globals';
import { host, item, nessus, read } from './scans.ts';

const json = JSON.stringify;
const burp = (body) => `<issues><issue><type>1</type><host>https://a</host>${body}</issue></issues>`;
const audit = (outcome) =>
  nessus(
    host(
      'a',
      item(
        1,
        `<cm:compliance-check-name>A</cm:compliance-check-name><cm:compliance-result>${outcome}</cm:compliance-result>`,
      ),
    ),
  );
const zap = (confidence) => json({ site: [{ '@host': 'a', alerts: [{ pluginid: '1', riskcode: '2', confidence }] }] });
const openvas = (body) => `<report><results><result><nvt oid="1"/>${body}</result></results></report>`;
const detection = (body) =>
  `<HOST_LIST_VM_DETECTION_OUTPUT><HOST_LIST><HOST><IP>a</IP><DETECTION_LIST><DETECTION><QID>7</QID><SEVERITY>3</SEVERITY>
  ${body}</DETECTION></DETECTION_LIST></HOST></HOST_LIST></HOST_LIST_VM_DETECTION_OUTPUT>`;
const was = (body) =>
  `<WAS_SCAN_REPORT><VULNERABILITY_LIST><VULNERABILITY><QID>7</QID>${body}</VULNERABILITY></VULNERABILITY_LIST></WAS_SCAN_REPORT>`;
const ignored = (reason) =>
  `<IGNORED>true</IGNORED><IGNORE_INFORMATION><REASON>${reason}</REASON></IGNORE_INFORMATION>`;
const sarif = (result) => json({ runs: [{ tool: { driver: { name: 'T' } }, results: [{ ruleId: 'a', ...result }] }] });
const trivy = (result) => json({ Results: [{ Target: 'a', ...result }] });
const semgrep = (is_ignored) => json({ results: [{ check_id: 'a', extra: { severity: 'ERROR', is_ignored } }] });

test.each([
  ['a passed Nessus check', audit('PASSED'), audit('WARNING')],
  ['a skipped Nessus check', audit('SKIPPED'), audit('ERROR')],
  ['a passed check in a CSV', 'Plugin ID,Risk\n1,PASSED\n', 'Plugin ID,Risk\n1,FAILED\n'],
  [
    "a passed check in Security Center's CSV",
    'Plugin,Severity,Plugin Text\n1,Info,<cm:compliance-result>PASSED</cm:compliance-result>\n',
    'Plugin,Severity,Plugin Text\n1,High,<cm:compliance-result>FAILED</cm:compliance-result>\n',
  ],
  ["Tenable's fixed result", 'Plugin ID,Risk,State\n1,High,FIXED\n', 'Plugin ID,Risk,State\n1,High,Resurfaced\n'],
  ["Burp's false positive", burp('<severity>False positive</severity>'), burp('<severity>Low</severity>')],
  [
    "Burp's false positive by confidence",
    burp('<severity>Low</severity><confidence>False positive</confidence>'),
    burp('<severity>Low</severity><confidence>Tentative</confidence>'),
  ],
  ["ZAP's false positive", zap('0'), zap('1')],
  ["Nuclei's failed match", json({ 'template-id': 'a', 'matcher-status': false }), json({ 'template-id': 'a' })],
  ["OpenVAS's false positive", openvas('<severity>-1.0</severity>'), openvas('<severity>0.0</severity>')],
  [
    "what is gone in OpenVAS's delta report",
    openvas('<severity>5</severity><delta>gone</delta>'),
    openvas('<severity>5</severity><delta>same</delta>'),
  ],
  ["a false positive in OpenVAS's CSV", 'NVT OID,Severity\n1,False Positive\n', 'NVT OID,Severity\n1,Log\n'],
  ["Qualys's fixed result", detection('<STATUS>Fixed</STATUS>'), detection('<STATUS>Re-Opened</STATUS>')],
  ["Qualys's ignored result", detection('<IS_IGNORED>1</IS_IGNORED>'), detection('<IS_IGNORED>0</IS_IGNORED>')],
  [
    "Qualys's approved false positive",
    'IP,QID,Severity,FALSE POSITIVE STATUS\na,7,3,Approved\n',
    'IP,QID,Severity,FALSE POSITIVE STATUS\na,7,3,Requested\n',
  ],
  ["Qualys WAS's false positive", was(ignored('FALSE_POSITIVE')), was(ignored('RISK_ACCEPTED'))],
  ['a passed SARIF result', sarif({ kind: 'pass' }), sarif({ kind: 'review' })],
  ['a SARIF result that has gone', sarif({ baselineState: 'absent' }), sarif({ baselineState: 'unchanged' })],
  ['a suppressed SARIF result', sarif({ suppressions: [{ kind: 'inSource' }] }), sarif({ suppressions: [] })],
  [
    'an accepted SARIF suppression',
    sarif({ suppressions: [{ status: 'accepted' }] }),
    sarif({ suppressions: [{ status: 'underReview' }, { status: 'rejected' }] }),
  ],
  [
    "Trivy's exception",
    trivy({ Misconfigurations: [{ ID: 'a', Status: 'EXCEPTION' }] }),
    trivy({ Vulnerabilities: [{ VulnerabilityID: 'a', Status: 'fixed' }] }),
  ],
  ["Semgrep's ignored result", semgrep(true), semgrep(false)],
])('%s is counted and makes no finding, unlike a result that stands', async (_, dismissed, standing) => {
  expect(await read(dismissed)).toMatchObject({ dismissedCount: 1, rules: [], errors: [] });
  expect(await read(standing)).toMatchObject({ dismissedCount: 0, rules: [{}], errors: [] });
});
