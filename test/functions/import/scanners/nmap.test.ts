import { expect, test } from '@jest/globals';
import { draftsOf, fixture, read, refusalOf } from './scans.ts';

const SCAN = fixture('nmap.xml');
const FINISHED_HOST = SCAN.slice(0, SCAN.indexOf('</nmaprun>'));

const draftOf = async (rule) => (await draftsOf(SCAN)).find(({ extra_fields }) => extra_fields.rule_id === rule);
const withScript = (output) =>
  `<nmaprun><host><address addr="a"/><hostscript><script id="s" output="${output}"/></hostscript></host></nmaprun>`;

test('an open port names its service, and has the output of scripts that found no flaw, but not their CVEs', async () => {
  const [ssh, smb] = [await draftOf('22/tcp'), await draftOf('445/tcp')];
  expect(ssh.affected_hosts).toEqual([
    { endpoint: '192.0.2.10', port: 22, protocol: 'TCP', description: 'shop.example.com, ssh, OpenSSH 9.0' },
  ]);
  expect(ssh.poc).toContain('ssh-hostkey: 256');
  expect(smb.poc).toContain('State: NOT VULNERABLE');
  expect([ssh.extra_fields.cve, smb.extra_fields.cve]).toEqual([undefined, undefined]);
});

test('vulners is one finding, at its highest score', async () => {
  expect(await draftOf('vulners')).toMatchObject({
    impact: 'critical',
    cvss_score: 10,
    affected_hosts: [{ port: 22 }],
    extra_fields: { cve: ['CVE-2099-0003', 'CVE-2099-0004'] },
  });
});

test('a script that finds a host vulnerable gives its own title, text and rating', async () => {
  expect(await draftOf('smb-vuln-widget')).toMatchObject({
    title: 'Widget sharing runs commands',
    description: 'A share name is run.',
    impact: 'medium',
    cvss: 'AV:N/AC:M/Au:N/C:P/I:P/A:P',
    cvss_score: 6.8,
    affected_hosts: [{ endpoint: '192.0.2.10', port: null }],
    extra_fields: { cve: ['CVE-2099-0005'], references: ['https://example.com/5'] },
  });
});

test.each(['State: VULNERABLE (Exploitable)', 'MS08-067: VULNERABLE'])('%s with no score is high', async (output) => {
  expect(await draftsOf(withScript(output))).toMatchObject([{ impact: 'high', cvss_score: null }]);
});

test('a warning says when host scripts have no open port to be evidence on', async () => {
  expect(await read(withScript('Signing is off'))).toMatchObject({ rules: [], warnings: [expect.any(String)] });
});

test.each([
  '',
  '<taskprogress task="SYN',
  '<hosthint><status state="up"/>',
  '<runstats><finished exit="error"/></runstats></nmaprun>',
])('a scan that ends in %j after a host was interrupted, and gives that host', async (end) => {
  const whole = await read(SCAN);
  expect(await read(FINISHED_HOST + end)).toEqual({ ...whole, isPartial: true, warnings: [expect.any(String)] });
  expect(whole.isPartial).toBe(false);
});

test.each(['<host starttime="1', '<host>', '<host><ports></ports>'])(
  'a scan that ends in %j is damaged',
  async (end) => {
    expect(await refusalOf(FINISHED_HOST + end)).toMatch(/cut short/);
  },
);
