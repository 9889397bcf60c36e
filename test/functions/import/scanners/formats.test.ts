import { describe, expect, test } from '@jest/globals';
import { BLANK_FINDING } from '../../../../shared/domain/finding.ts';
import { draftsOf, fixture, host, item, nessus, read } from './scans.ts';

const VECTOR = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';
const SHOP = { endpoint: '192.0.2.10', port: 443, protocol: 'TCP', description: 'shop.example.com' };

const draftsIn = (name) => draftsOf(fixture(name));
const endpointsOf = (draft) => draft.affected_hosts.map(({ endpoint }) => endpoint);

test.each([
  ['nessus.nessus', 'nessus', ['nessus'], ['900001 medium', '900002 informational', '900003:Root login is off high']],
  ['nessus.csv', 'nessus-csv', ['nessus'], ['900001 medium', '900002 informational']],
  ['tenable-sc.csv', 'nessus-csv', ['nessus'], ['900001 critical']],
  ['tenable-vm.csv', 'nessus-csv', ['nessus'], ['900001 high']],
  [
    'burp.xml',
    'burp',
    ['burp'],
    ['2097920 high', '134217728:Version banner informational', '134217728:Weak cipher medium'],
  ],
  ['zap.xml', 'zap', ['zap'], ['40018 high']],
  ['zap.json', 'zap', ['zap'], ['40018 high']],
  ['nuclei.jsonl', 'nuclei', ['nuclei'], ['CVE-2099-0001 critical', 'ssh-banner informational']],
  [
    'nmap.xml',
    'nmap',
    ['nmap'],
    ['smb-vuln-widget medium', 'vulners critical', '22/tcp informational', '445/tcp informational'],
  ],
  ['openvas.xml', 'openvas', ['openvas'], ['1.3.6.1.4.1.25623.1.0.900001 critical']],
  ['openvas.csv', 'openvas', ['openvas'], ['1.3.6.1.4.1.25623.1.0.900001 critical']],
  ['qualys-scan.xml', 'qualys', ['qualys'], ['900001 high']],
  ['qualys-assets.xml', 'qualys', ['qualys'], ['900001 high']],
  ['qualys.csv', 'qualys', ['qualys'], ['900001 high']],
  ['qualys-was.xml', 'qualys', ['qualys-was'], ['150001 critical']],
  ['log.sarif', 'sarif', ['sarif:Checker', 'sarif:nessus'], ['sql critical', 'style low', 'pack/secret high']],
  [
    'trivy.json',
    'trivy',
    ['trivy'],
    ['CVE-2099-0001 high', 'DS002 medium', 'sample-token critical', 'license:GPL-2.0 low'],
  ],
  ['semgrep.json', 'semgrep', ['semgrep'], ['js.security.eval-of-input medium']],
])('%s keeps the tool and rule ids that earlier imports stored', async (name, format, tools, rules) => {
  const scan = await read(fixture(name));
  expect(scan).toMatchObject({ format, tools, errors: [] });
  expect(scan.rules.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual(rules);
});

test.each([
  ['nessus', '<NessusClientData_v2/>'],
  ['nessus-csv', 'Plugin ID,Risk,Host'],
  ['burp', '<issues burpVersion="2024.1"/>'],
  ['zap', '{"@generated": "today", "site": []}'],
  ['nuclei', '[]'],
  ['openvas', '<report><report><results/></report></report>'],
  ['sarif', '{"version": "2.1.0", "runs": []}'],
  ['trivy', '{"SchemaVersion": 2, "ArtifactName": "shop:1"}'],
  ['semgrep', '{"results": [], "errors": []}'],
])('a %s file with no results is still a scan', async (format, content) => {
  expect(await read(content)).toMatchObject({ format, rules: [], errors: [] });
});

test.each([
  ['Nessus', nessus(host('a', item(1, '', 'Critical'))), 'critical'],
  ['ZAP', '{"site": [{"alerts": [{"pluginid": "1", "riskdesc": "High (Low)"}]}]}', 'high'],
  ['OpenVAS', '<report><results><result><nvt oid="1"/><severity>High</severity></result></results></report>', 'high'],
  ['Qualys', 'IP,QID,Severity\na,7,Critical\n', 'critical'],
  ['SARIF', fixture('log.sarif').replace('"9.1"', '"Critical"'), 'critical'],
])('a severity that %s gives as a word counts', async (_, content, severity) => {
  expect((await read(content)).rules[0]).toMatchObject({ severity });
});

test.each([
  '{"template-id": "a", "info": {"severity": "dire"}}',
  '{"results": [{"check_id": "a", "extra": {"severity": "DIRE"}}]}',
  '{"Results": [{"Target": "t", "Vulnerabilities": [{"VulnerabilityID": "a", "Severity": "DIRE"}]}]}',
])('a severity of no known name is an error, and never passes for informational (%#)', async (content) => {
  expect(await read(content)).toMatchObject({ rules: [], errors: [{ error: expect.stringContaining('severity') }] });
});

describe('Nessus', () => {
  test('a result becomes a whole draft', async () => {
    const [draft] = await draftsIn('nessus.nessus');
    expect(draft).toEqual({
      ...BLANK_FINDING,
      title: 'Widget Server < 2.4 Code Execution',
      description:
        'The web server is out of date.\n\nWidget Server 2.\\* before 2.4 evaluates the value of a request header, ' +
        'so that anyone who can reach it can run commands.',
      poc: '`192.0.2.10:443/tcp`:\n\n```\nInstalled version : 2.1\nFixed version     : 2.4\n```',
      risks: null,
      remediation: 'Upgrade to 2.4.',
      http_excerpts: null,
      internal_notes: null,
      reference: null,
      assignee_id: null,
      impact: 'medium',
      probability: 'medium',
      cvss: VECTOR,
      cvss_score: 9.8,
      affected_hosts: [SHOP],
      extra_fields: {
        scanner: 'Nessus',
        rule_id: '900001',
        cve: ['CVE-2099-0001', 'CVE-2099-0002'],
        cwe: ['CWE-94'],
        references: ['https://example.com/advisory', 'https://example.com/changes'],
      },
      categories: [],
      status: 'draft',
      remediation_stage: null,
      due_date: null,
    });
  });

  test('port 0 is no port, and n/a is no advice', async () => {
    const [, details] = await draftsIn('nessus.nessus');
    expect(details).toMatchObject({ remediation: null, affected_hosts: [{ port: null, protocol: null }] });
  });

  test('a compliance check is a finding with its own text, the same from XML and from CSV', async () => {
    const description =
      '"Root login is off" : [FAILED]\n\nRoot must not sign in.\n\nSolution:\nSet it to no.\n\n' +
      'See Also: https://example.com/cis\n\nPolicy Value:\nno\n\nActual Value:\nyes';
    const check = '<cm:compliance-check-name>Root login is off</cm:compliance-check-name>';
    const xml = nessus(host('a', item(21157, `${check}<description>${description}</description>`, 3)));
    const csv = `Plugin ID,Risk,Host,Port,Protocol,Description\n21157,FAILED,a,443,tcp,"${description.replaceAll('"', '""')}"\n`;
    const { rules } = await read(xml);
    expect((await read(csv)).rules).toEqual(rules);
    expect(rules).toMatchObject([{ rule: '21157:Root login is off', sharedId: '21157', severity: 'high' }]);
    expect(rules[0].content).toMatchObject({
      title: 'Root login is off',
      description: 'Root must not sign in.',
      remediation: 'Set it to no.',
      poc: expect.stringContaining('Result: FAILED\nExpected: no\nFound: yes'),
      extra_fields: { references: ['https://example.com/cis'] },
    });
  });

  test("a CSV's row for each CVE gives one host, one output and every CVE", async () => {
    const [[draft], [fromXml]] = [await draftsIn('nessus.csv'), await draftsIn('nessus.nessus')];
    expect(draft).toMatchObject({ poc: fromXml.poc, cvss_score: 9.8, extra_fields: { cve: fromXml.extra_fields.cve } });
    expect(draft.affected_hosts).toEqual([{ ...SHOP, description: null }]);
  });

  test("Tenable's other products give the same fields", async () => {
    const [[center], [cloud]] = [await draftsIn('tenable-sc.csv'), await draftsIn('tenable-vm.csv')];
    expect(center).toMatchObject({
      cvss: VECTOR.replace('3.1', '3.0'),
      remediation: 'Upgrade.',
      affected_hosts: [SHOP],
    });
    expect(cloud).toMatchObject({ title: 'Widget Server', poc: center.poc, cvss_score: 9.8 });
  });
});

describe('Burp', () => {
  test('HTML becomes Markdown, and requests are decoded', async () => {
    const [draft] = await draftsIn('burp.xml');
    expect(draft).toMatchObject({
      description: 'Input is echoed, so an attacker can:\n\n- read the page\n- act as the user',
      remediation: 'Encode "output".',
      probability: 'medium',
      affected_hosts: [
        { endpoint: 'https://shop.example.com:8443/search', port: 8443, protocol: 'HTTPS', description: 'q parameter' },
      ],
      extra_fields: { cwe: ['CWE-79'], references: ['https://example.com/xss?a=1&b=2'] },
    });
    expect(draft.poc).toContain('The payload <script> came back.');
    expect(draft.http_excerpts).toContain('GET /search?q=%3Cscript%3E HTTP/1.1\r\nHost: shop.example.com');
    expect(draft.http_excerpts).toContain('<h1>Café <script></h1>');
    expect(draft.http_excerpts).toMatch(/image\/png\n\n\[Binary data/);
  });

  test('the issues of extensions, which share one type, are findings of their own', async () => {
    expect((await draftsIn('burp.xml')).slice(1)).toMatchObject([
      { title: 'Version banner', description: 'The server names its version.' },
      { title: 'Weak cipher', description: 'The server offers RC4.' },
    ]);
  });
});

describe('ZAP', () => {
  test('XML and JSON give the same draft', async () => {
    const [draft] = await draftsIn('zap.xml');
    expect(await draftsIn('zap.json')).toEqual([draft]);
    expect(draft).toMatchObject({
      description: 'A query is built from input.\n\nData may leak.',
      extra_fields: { cwe: ['CWE-89'], references: ['https://example.com/sql'] },
    });
    expect(endpointsOf(draft)).toEqual(['https://shop.example.com/item?id=1']);
    expect(draft.poc).toContain("Attack: 1' OR '1'='1");
    expect(draft.http_excerpts).toContain('Host: shop.example.com\n\nHTTP/1.1 500 Error\n\nSyntax error');
  });

  test("a plugin's alerts are told apart by their alertRef", async () => {
    const alerts = ['1-1', '1-2', '1-1'].map((alertRef) => ({ pluginid: '1', alertRef, riskcode: '1' }));
    expect((await read(JSON.stringify({ site: [{ alerts, '@name': 'https://a' }] }))).rules).toMatchObject([
      { rule: '1-1', sharedId: '1', content: { affected_hosts: [{ endpoint: 'https://a' }] } },
      { rule: '1-2', sharedId: '1' },
    ]);
  });

  test('an older report may have a lone site', async () => {
    const report = JSON.parse(fixture('zap.json'));
    expect(await draftsOf(JSON.stringify({ site: report.site[0] }))).toEqual(await draftsIn('zap.json'));
  });
});

describe('Nuclei', () => {
  test("a template's classification and its exchange are carried over", async () => {
    const [draft, banner] = await draftsIn('nuclei.jsonl');
    expect(draft).toMatchObject({
      description: 'The `X-Widget` header is evaluated.',
      risks: 'Full control.',
      cvss: VECTOR,
      http_excerpts: '--- https://shop.example.com/run ---\n\nGET /run HTTP/1.1\n\nHTTP/1.1 200 OK',
      extra_fields: { cve: ['CVE-2099-0001'], cwe: ['CWE-94'] },
    });
    expect(banner.affected_hosts).toMatchObject([{ endpoint: 'shop.example.com', port: 22 }]);
    expect(banner.description).toBe('Nuclei reported rule `ssh-banner`.');
  });

  test('the url is the host where there is no other', async () => {
    const [draft] = await draftsOf('{"template-id": "a", "url": "https://example.com/"}');
    expect(endpointsOf(draft)).toEqual(['https://example.com/']);
  });

  test('an array reads like lines', async () => {
    const array = `[${fixture('nuclei.jsonl').trim().replaceAll('\n', ',')}]`;
    expect(await draftsOf(array)).toEqual(await draftsIn('nuclei.jsonl'));
  });
});

test("OpenVAS's XML and CSV differ only in the vector, which the CSV lacks", async () => {
  const [draft] = await draftsIn('openvas.xml');
  expect(draft).toMatchObject({
    description: 'It runs a | b.\n\n**Affected software**\n\nBefore 2.4.',
    risks: 'Full control.',
    remediation: 'Upgrade.',
    cvss: VECTOR,
    affected_hosts: [SHOP],
  });
  expect(await draftsIn('openvas.csv')).toEqual([{ ...draft, cvss: null }]);
});

describe('Qualys', () => {
  test('scan results, an asset report and a CSV give the same draft', async () => {
    const [draft] = await draftsIn('qualys-scan.xml');
    expect(draft).toMatchObject({
      description: 'It runs commands.\n\nSee the advisory (https://example.com/advisory).',
      cvss: VECTOR.replace('3.1', '3.0'),
      affected_hosts: [SHOP],
      extra_fields: { cve: ['CVE-2099-0001'] },
    });
    expect(await draftsIn('qualys-assets.xml')).toEqual([draft]);
    expect(await draftsIn('qualys.csv')).toEqual([draft]);
  });

  test("the API's host detections have their own severity", async () => {
    const detection = '<DETECTION><QID>7</QID><SEVERITY>3</SEVERITY></DETECTION>';
    const hosts = `<HOST_LIST><HOST><IP>192.0.2.10</IP><DETECTION_LIST>${detection}</DETECTION_LIST></HOST></HOST_LIST>`;
    const drafts = await draftsOf(`<HOST_LIST_VM_DETECTION_OUTPUT>${hosts}</HOST_LIST_VM_DETECTION_OUTPUT>`);
    expect(drafts).toMatchObject([{ impact: 'medium' }]);
  });

  test.each([
    ['scan results', fixture('qualys-scan.xml').replace(/<(\/?)VULN\b/g, '<$1INFO')],
    ['an asset report', fixture('qualys-assets.xml').replace('<VULN_INFO>', '<VULN_INFO><TYPE>Ig</TYPE>')],
    ['a web application report', fixture('qualys-was.xml').replaceAll('VULNERABILITY', 'INFORMATION_GATHERED')],
    ['a CSV', 'IP,QID,Type,Severity\na,7,Ig,3\n'],
  ])('information gathered is informational in %s', async (_, content) => {
    expect(await read(content)).toMatchObject({ rules: [{ severity: 'informational' }], warnings: [] });
  });

  test('a report without its glossary warns that it has no severities', async () => {
    const report = fixture('qualys-was.xml').replace(/<GLOSSARY>.*<\/GLOSSARY>/, '');
    expect((await read(report)).warnings).toEqual([expect.stringContaining('no severity for 1 ')]);
  });

  test('an export with a row for each CVE keeps the highest score', async () => {
    const csv = 'QID,Severity,Asset Name,CVSSv3.1 Base (nvd)\n7,4,a,5.3\n7,4,a,8.8\n7,4,a,7.5\n';
    expect(await draftsOf(csv)).toMatchObject([{ cvss_score: 8.8 }]);
  });

  test('a web application report keeps its payloads and exchanges', async () => {
    const [draft] = await draftsIn('qualys-was.xml');
    expect(draft).toMatchObject({ title: 'Reflected Scripting', extra_fields: { cwe: ['CWE-79'] } });
    expect(draft.poc).toContain('Parameter: q\nPayload: <script>');
    expect(draft.http_excerpts).toContain('GET https://shop.example.com/search\nAccept: */*\n\nHTTP/1.1 200 OK');
  });
});

describe('SARIF', () => {
  test('rules, messages and files are found by index, even when they follow the results', async () => {
    const [sql, style, secret] = await draftsIn('log.sarif');
    expect(sql).toMatchObject({
      title: 'SQL injection',
      poc: '`src/db.ts:12`:\n\nThe value of name reaches a query.\n\n```\nquery(name)\n```',
      remediation: '**Bind** parameters.',
      cvss_score: 9.1,
      extra_fields: { scanner: 'Checker', cwe: ['CWE-89'], references: ['https://example.com/sql'] },
    });
    expect(style).toMatchObject({ description: 'See this line.', affected_hosts: [] });
    expect(secret.title).toBe('Secret in code');
  });

  test('results that outgrow memory before their tool is known all arrive, in order', async () => {
    const results = Array.from({ length: 300 }, (_, id) => ({ ruleId: `${id}`, message: { text: 'é\n'.repeat(600) } }));
    const { rules } = await read(JSON.stringify({ runs: [{ results, tool: { driver: { name: 'T' } } }] }));
    expect(rules.map(({ rule }) => rule)).toEqual(results.map(({ ruleId }) => ruleId));
  });

  test('long ids are bounded, and stay apart', async () => {
    const results = ['a', 'b'].map((end) => ({ ruleId: 'r'.repeat(5000) + end }));
    const { rules } = await read(JSON.stringify({ runs: [{ tool: { driver: { name: 't'.repeat(5000) } }, results }] }));
    expect(rules.map(({ tool, rule }) => [tool.length, rule.length])).toEqual([
      [200, 200],
      [200, 200],
    ]);
  });
});

describe('Trivy', () => {
  test('a vulnerability lists each package with its fix, and the rating of its severity source', async () => {
    const [draft] = await draftsIn('trivy.json');
    expect(draft).toMatchObject({
      title: 'CVE-2099-0001: widget: code execution',
      remediation: '- Upgrade widget 2.1 to 2.4.\n- Upgrade libwidget 2.0 to 2.4.',
      cvss_score: 8.1,
    });
    expect(endpointsOf(draft)).toEqual(['shop:1 (alpine 3.19): widget 2.1', 'shop:1 (alpine 3.19): libwidget 2.0']);
  });

  test('misconfigurations, secrets and licences have their places', async () => {
    const [, ...others] = await draftsIn('trivy.json');
    expect(others.flatMap(endpointsOf)).toEqual(['Dockerfile:3', '.env:2', 'OS Packages: widget']);
  });

  test("the oldest reports and a cluster's are read too", async () => {
    const { Results } = JSON.parse(fixture('trivy.json'));
    expect(await draftsOf(JSON.stringify(Results))).toEqual(await draftsIn('trivy.json'));
    const cluster = { ClusterName: 'c', Resources: [{ Namespace: 'shop', Kind: 'Pod', Name: 'web', Results }] };
    expect(endpointsOf((await draftsOf(JSON.stringify(cluster)))[1])).toEqual(['shop/Pod/web: Dockerfile:3']);
  });
});

test('a Semgrep rule shows its code, its fix, and any message that differs', async () => {
  expect(await draftsIn('semgrep.json')).toMatchObject([
    {
      title: 'Eval of input',
      description: 'Input reaches eval.',
      poc: '`src/a.js:3`:\n\n```\neval(a)\n```\n\n`src/b.js:9`:\n\nA cookie reaches eval.',
      remediation: '**Suggested fix**\n\n```\nJSON.parse(a)\n```',
      extra_fields: { cwe: ['CWE-95'] },
    },
  ]);
});

test("Semgrep's examples stay code, and its SARIF has a readable title and says nothing twice", async () => {
  const text = 'Do not do this:\n```\nif (a) {\n  b *= 2;\n}\n```';
  const id = 'rules.doubled-value';
  const rule = { id, shortDescription: { text: `Semgrep Finding: ${id}` }, fullDescription: { text }, help: { text } };
  const log = {
    runs: [{ tool: { driver: { name: 'Semgrep', rules: [rule] } }, results: [{ ruleId: id, message: { text } }] }],
  };
  for (const file of [log, { results: [{ check_id: id, extra: { message: text } }] }]) {
    const expected = { title: 'Doubled value', description: text, remediation: null, poc: null };
    expect(await draftsOf(JSON.stringify(file))).toMatchObject([expected]);
  }
});

test('a place is named once above all that was seen there', async () => {
  const outputs = ['A', 'B'].map((output) => item(1, `<plugin_output>${output}</plugin_output>`));
  const [draft] = await draftsOf(nessus(host('a', ...outputs)));
  expect(draft.poc).toBe('`a:443/tcp`:\n\n```\nA\n```\n\n```\nB\n```');
});

test("Snyk's advisories of one kind have different titles", async () => {
  const found = { title: 'XSS', packageName: 'widget', from: [], severity: 'low' };
  const vulnerabilities = [
    { ...found, id: 'SNYK-1' },
    { ...found, id: 'SNYK-2', identifiers: { CVE: ['CVE-2099-0001'] } },
  ];
  const drafts = await draftsOf(JSON.stringify({ dependencyCount: 1, vulnerabilities }));
  expect(drafts.map(({ title }) => title)).toEqual(['XSS in widget (SNYK-1)', 'XSS in widget (CVE-2099-0001)']);
});
