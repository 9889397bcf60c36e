import { cveAt, elements, hostAt, json, members, PROSE, RULES, ruleAt, text, times, VECTOR } from './pieces.ts';

/** Fifty results a host. */
function nessusHost(host: number): string {
  const items = times(50, (index) => {
    const plugin = ruleAt(host * 7 + index * 61);
    return `<ReportItem port="443" protocol="tcp" severity="${plugin % 5}" pluginID="${plugin}" pluginName="Plugin ${plugin}">
<description>${PROSE}</description><solution>Upgrade.</solution><cve>${cveAt(plugin)}</cve>
<cvss3_vector>${VECTOR}</cvss3_vector><see_also>https://example.com/${plugin}</see_also>
<plugin_output>Seen on ${hostAt(host)} – ${PROSE.slice(0, 500)}</plugin_output></ReportItem>`;
  });
  return `<ReportHost name="${hostAt(host)}">${items.join('\n')}</ReportHost>\n`;
}

const nmapPort = (index: number) =>
  `<port protocol="tcp" portid="${1 + ruleAt(index)}"><state state="open"/><script id="banner" output="${index} ${PROSE.slice(0, 300)}"/></port>`;

const nexposeTest = (index: number) =>
  `<test id="r${ruleAt(index)}" status="vulnerable-version"><Paragraph>${index} ${PROSE.slice(0, 300)}</Paragraph></test>`;

const nexposeDefinition = (rule: number) =>
  `<vulnerability id="r${rule}" title="Rule ${rule}" severity="7"><description>${PROSE}</description></vulnerability>`;

const suites = (count: number) =>
  times(count, (n) => ({ cipher_suite: { name: `TLS_RSA_WITH_RC4_${n}`, key_size: 128 } }));

const testsslEntry = (index: number) => ({
  id: `check_${index % 200}`,
  ip: `${hostAt(Math.floor(index / 200))}/192.0.2.1`,
  port: '443',
  severity: index % 4 === 0 ? 'LOW' : 'OK',
  finding: `Offered to ${index}. ${PROSE.slice(0, 100)}`,
});

export const NETWORK_SCANS = {
  nessus: text('<NessusClientData_v2><Report>', nessusHost, '</Report></NessusClientData_v2>'),
  'nessus-csv': text(
    'Plugin ID,Risk,Host,Protocol,Port,Name,Description,Plugin Output\n',
    (n) => `${ruleAt(n)},High,${hostAt(n >> 6)},tcp,443,Plugin ${ruleAt(n)},"${PROSE}","Output ${n}"\n`,
  ),
  nmap: text(
    '<nmaprun>',
    (host) =>
      `<host><address addr="${hostAt(host)}"/><ports>${times(20, (n) => nmapPort(host * 20 + n)).join('')}</ports></host>`,
    '</nmaprun>',
  ),
  openvas: text(
    '<report><results>',
    (n) =>
      `<result>${elements({ host: hostAt(n), port: '443/tcp', severity: 7.5, description: `${n} ${PROSE.slice(0, 300)}` })}<nvt oid="1.3.${ruleAt(n)}"><tags>summary=${PROSE}</tags></nvt></result>`,
    '</results></report>',
  ),
  qualys: text(
    '<SCAN>',
    (n) =>
      `<IP value="${hostAt(n)}"><VULNS><CAT port="443"><VULN number="${ruleAt(n)}" severity="4">${elements({ TITLE: 'Rule', DIAGNOSIS: PROSE, RESULT: `${n} ${PROSE.slice(0, 300)}` })}</VULN></CAT></VULNS></IP>`,
    '</SCAN>',
  ),
  nexpose: text(
    '<NexposeReport><nodes>',
    (node) =>
      `<node address="${hostAt(node)}"><tests>${times(50, (n) => nexposeTest(node * 50 + n)).join('')}</tests></node>`,
    `</nodes><VulnerabilityDefinitions>${times(RULES, nexposeDefinition).join('')}</VulnerabilityDefinitions></NexposeReport>`,
  ),
  testssl: json('[', testsslEntry, ']'),
  sslyze: json(
    '{"server_scan_results":[',
    (n) => ({
      server_location: { hostname: hostAt(n), port: 443 },
      scan_result: {
        tls_1_0_cipher_suites: { result: { accepted_cipher_suites: suites(10), rejected_cipher_suites: suites(300) } },
      },
    }),
    '],"date_scans_started":"2020-01-01T00:00:00"}',
  ),
  'ssh-audit': json(
    '[',
    (host) => ({
      banner: { raw: 'SSH-2.0-Bench' },
      target: hostAt(host),
      kex: times(30, (n) => ({ algorithm: `kex-${host + n}`, notes: { warn: [PROSE.slice(0, 100)] } })),
    }),
    ']',
  ),
  pingcastle: text(
    '<HealthcheckData><DomainFQDN>example.com</DomainFQDN><RiskRules>',
    (n) =>
      elements({
        HealthcheckRiskRule: elements({
          Points: 10,
          RiskId: `A-${ruleAt(n)}`,
          Rationale: `Accounts: ${n}`,
          Details: elements({ string: PROSE }),
        }),
      }),
    '</RiskRules></HealthcheckData>',
  ),
  prowler: json(
    '[',
    (n) => ({
      metadata: { event_code: `check_${n % 500}`, product: { name: 'Prowler' } },
      status_code: 'FAIL',
      severity: 'High',
      status_detail: `Bucket ${n} is open.`,
      risk_details: PROSE,
      resources: [{ uid: `arn:aws:s3:::${n}` }],
    }),
    ']',
  ),
  'prowler-csv': text(
    'CHECK_ID;STATUS;STATUS_EXTENDED;SEVERITY;RESOURCE_UID;RISK\n',
    (n) => `check_${n % 500};FAIL;Bucket ${n} is open.;high;arn:aws:s3:::${n};${PROSE}\n`,
  ),
  scoutsuite: members(
    'scoutsuite_results = {"service_list":["s3"],"services":{"s3":{"buckets":{',
    (n) => ({
      name: `bucket-${n}`,
      policy: { Statement: times(10, () => ({ Effect: 'Allow', Action: PROSE.slice(0, 60) })) },
    }),
    `},"findings":{"open":${JSON.stringify({ level: 'danger', flagged_items: 10_000, items: times(10_000, (n) => `s3.buckets.item-${n}.policy`) })}}}}}`,
  ),
};
