import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { draftsOf, fixture, read } from './scans.ts';

const VECTOR = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';
const TESTSSL = ['TLS1 low', 'cipher medium', 'cert_keySize high', 'SWEET32 low'];

const draftsIn = (name) => draftsOf(fixture(name));
const edited = (name, from, to) => fixture(name).replace(from, to);
const endpointsOf = (draft) => draft.affected_hosts.map(({ endpoint }) => endpoint);

test.each([
  ['nexpose.xml', 'nexpose', 2, ['tcp-clock informational', 'old-server critical']],
  ['acunetix.xml', 'acunetix', 1, ['SQL injection high', 'Banner informational']],
  ['invicti.json', 'invicti', 1, ['OldServer critical', 'NoPolicy informational']],
  ['invicti-desktop.xml', 'invicti', 0, ['PasswordOverHTTPLink high']],
  ['invicti-hosted.xml', 'invicti', 1, ['WeakCiphers medium']],
  ['burp-api.json', 'burp', 2, ['2097920 high', '134217728:Old library informational', '134217728:Open bucket high']],
  ['nikto.json', 'nikto', 0, ['999100 low', '001218 low']],
  ['nikto.xml', 'nikto', 0, ['999100 low', '001218 low']],
  ['testssl.csv', 'testssl', 1, TESTSSL],
  ['testssl-flat.json', 'testssl', 1, TESTSSL],
  ['testssl-pretty.json', 'testssl', 1, TESTSSL],
  [
    'sslyze.json',
    'sslyze',
    0,
    ['tls-1.0 medium', 'weak-ciphers medium', 'heartbleed high', 'certificate-untrusted medium'],
  ],
  ['ssh-audit.json', 'ssh-audit', 0, ['weak-key-exchange medium', 'weak-mac low', 'CVE-2099-0001 high']],
  [
    'wpscan.json',
    'wpscan',
    0,
    [
      'outdated:base low',
      'Forms < 2 - Scripting medium',
      'id-1 critical',
      'outdated:wordpress medium',
      'xmlrpc informational',
      'users low',
      'password_attack high',
    ],
  ],
  [
    'pingcastle.xml',
    'pingcastle',
    0,
    ['A-Krbtgt critical', 'P-Delegated high', 'S-OldNtlm medium', 'S-Subnet low', 'A-Audit informational'],
  ],
  ['prowler.csv', 'prowler', 2, ['bucket_private critical']],
  ['prowler.json', 'prowler', 2, ['bucket_private critical']],
  ['scoutsuite.script', 'scoutsuite', 0, ['ec2-open-ssh high', 'iam-short-passwords medium']],
  [
    'mobsf-android.json',
    'mobsf',
    1,
    [
      'Debug certificate high',
      'exported medium',
      'Clear text is allowed. high',
      'android_sql medium',
      'binary-hardening low',
      'dangerous-permissions informational',
    ],
  ],
  ['mobsf-ios.json', 'mobsf', 0, ['Arbitrary loads are allowed high', 'Binary uses weak functions medium']],
  ['appscan.xml', 'appscan', 1, ['attSql critical', 'Root high']],
  ['webinspect-sessions.xml', 'webinspect', 0, ['5672 critical']],
  ['webinspect-scan.xml', 'webinspect', 0, ['10302 informational']],
  ['checkmarx.xml', 'checkmarx', 2, ['SQL_Injection medium']],
  ['checkmarx.json', 'checkmarx', 1, ['SQL_Injection medium', 'CVE-2099-0001 critical', 'Api-Key high']],
  ['snyk.json', 'snyk', 2, ['SNYK-JS-PARSER-1 critical', 'snyk:lic:npm:table:GPL-2.0 medium']],
  ['grype.json', 'grype', 1, ['ALAS-2099-1 high', 'CVE-2099-0003 informational']],
  ['dependency-check.xml', 'dependency-check', 1, ['CVE-2099-0001 medium']],
  ['dependency-check.json', 'dependency-check', 1, ['CVE-2099-0001 medium']],
  ['gitleaks.json', 'gitleaks', 0, ['shop-token high', 'password high']],
])('%s gives its rules under the ids that are stored, each with a host', async (name, tool, dismissedCount, rules) => {
  const scan = await read(fixture(name));
  expect(scan).toMatchObject({ tools: [tool], dismissedCount, errors: [], isPartial: false });
  expect(scan.rules.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual(rules);
  expect(scan.rules.filter(({ content }) => content.affected_hosts.length === 0)).toEqual([]);
});

test.each([
  ['nexpose.xml', 'finished', 'stopped', /did not finish/],
  ['acunetix.xml', '<Aborted>False', '<Aborted>True', /aborted/],
  ['burp-api.json', 'succeeded', 'auditing', /not finished/],
  ['nikto.xml', '999100', '0', /could not scan/],
  ['testssl.csv', '"INFO"', '"FATAL"', /did not finish/],
  ['sslyze.json', 'NOT_SCHEDULED', 'ERROR', /could not finish/],
  ['ssh-audit.json', /"notes"/g, '"other"', /does not rate/],
  ['wpscan.json', '"plan"', '"error"', /API token/],
  ['wpscan.json', '"start_time"', '"scan_aborted"', /did not finish/],
  [
    'appscan.xml',
    '<url-group>',
    '<layout><issues-count-limit-message>True</issues-count-limit-message></layout>$&',
    /more issues/,
  ],
  ['checkmarx.json', '"totalCount": 4', '"totalCount": 40', /only 4 of/],
  ['snyk.json', '[', '[{"ok": false, "error": "No lock file", "path": "api"},', /could not test api/],
])('%s is partial, with a warning, when %s is %s', async (name, from, to, warning) => {
  const { isPartial, warnings } = await read(edited(name, from, to));
  expect([isPartial, warnings.join()]).toEqual([true, expect.stringMatching(warning)]);
});

test.each([
  ['nexpose.xml', '<vulnerability id="old-server"', '<vulnerability id="other"', /does not rate old-server/],
  ['grype.json', 'Negligible', 'Unknown', /no rating/],
  ['dependency-check.json', '"6.5"', '"Unknown"', /no rating/],
  ['wpscan.json', '', '', /no score/],
])('%s warns of a result that its tool did not rate', async (name, from, to, warning) => {
  expect((await read(edited(name, from, to))).warnings.join()).toMatch(warning);
});

describe('web and network scanners', () => {
  test("Nexpose's markup keeps its order, links and code", async () => {
    expect((await draftsIn('nexpose.xml'))[1]).toMatchObject({
      description: 'See the notice (https://example.com/a) for more.',
      remediation: '- Linux\n\n```\nupgrade <name>\n```',
      poc: '`192.0.2.10:443/tcp`:\n\nRuns version 1 < 2',
      cvss_score: 9.3,
      extra_fields: { cve: ['CVE-2099-0001'] },
    });
  });

  test("Acunetix's paths start at the site's root, and a false positive adds no host", async () => {
    const [injection, banner] = await draftsIn('acunetix.xml');
    expect(injection).toMatchObject({
      affected_hosts: [{ endpoint: 'https://shop.example.com/search', description: 'Parameter: q' }],
      cvss_score: 7.5,
      risks: 'Data can be read.',
    });
    expect(endpointsOf(banner)).toEqual(['https://shop.example.com/start/']);
  });

  test("each of Invicti's layouts gives its text, score and evidence", async () => {
    expect((await draftsIn('invicti.json'))[0]).toMatchObject({
      cvss: VECTOR,
      remediation: 'Upgrade.',
      extra_fields: { cve: ['CVE-2099-0001'], cwe: ['CWE-1035', 'CWE-937'] },
    });
    expect((await draftsIn('invicti-desktop.xml'))[0]).toMatchObject({
      title: 'Password Over HTTP Link',
      description: 'Netsparker saw a password field.\n\nIt is sent in the clear.',
      remediation: '- Use HTTPS.',
      cvss_score: 5.7,
      poc: expect.stringContaining('Form: /login'),
    });
    expect((await draftsIn('invicti-hosted.xml'))[0].poc).toContain('Weak suites: RC4');
  });

  test("a message from Burp's API is put together from its segments", async () => {
    expect((await draftsIn('burp-api.json'))[0]).toMatchObject({
      http_excerpts: expect.stringContaining('GET /search\n\nHTTP/2\n[…]'),
      affected_hosts: [{ endpoint: 'https://shop.example.com/search', description: 'q parameter' }],
    });
  });

  test("Nikto's XML and JSON name a host alike, and no scheme is guessed for an unusual port", async () => {
    const [[header, path], fromXml] = [await draftsIn('nikto.json'), await draftsIn('nikto.xml')];
    expect(header).toEqual(fromXml[0]);
    expect(path.title).toBe('/old/: This might be interesting');
    expect(endpointsOf(path)).toEqual([...endpointsOf(fromXml[1]), '[2001:db8::1]:8080/old/']);
  });

  test('different Nikto checks that share an id each keep their text', async () => {
    const [{ description }] = await draftsOf(edited('nikto.xml', '999100', '001218'));
    expect(description).toMatch(/Uncommon header.*might be interesting/s);
  });

  test("AppScan's text is gathered from its groups, with the score of the worst issue", async () => {
    const [injection, root] = await draftsIn('appscan.xml');
    expect(injection).toMatchObject({
      title: 'SQL Injection',
      description: 'Input reaches a query.',
      risks: 'It is possible to read tables',
      remediation: 'Bind parameters:\n\n```\nquery(sql,\n  values)\n```',
      http_excerpts: expect.stringContaining("GET /search?q=' HTTP/1.1\n\nHTTP/1.1 500"),
      cvss: VECTOR,
      cvss_score: 9.8,
    });
    expect(root).toMatchObject({
      description: 'No user is set.',
      affected_hosts: [{ endpoint: 'Dockerfile:1', port: null }],
    });
  });

  test("a WebInspect issue takes its session's URL and traffic", async () => {
    expect((await draftsIn('webinspect-sessions.xml'))[0]).toMatchObject({
      description: 'Input reaches a query.',
      affected_hosts: [{ endpoint: 'https://shop.example.com/search', description: 'Parameter: q' }],
      http_excerpts: expect.stringContaining('HTTP/1.1 500'),
    });
  });

  test('WPScan says when it did not find a version, and keeps no guessed password', async () => {
    const drafts = await draftsIn('wpscan.json');
    expect(drafts[1].poc).toContain('may not apply');
    expect(drafts[2]).toMatchObject({ cvss_score: 9.8, extra_fields: { cve: ['CVE-2099-0001'] } });
    expect(JSON.stringify(drafts)).not.toContain('guessed-password');
  });
});

describe('TLS and SSH', () => {
  test("testssl.sh's three forms give the same drafts", async () => {
    const drafts = await draftsIn('testssl.csv');
    expect([await draftsIn('testssl-flat.json'), await draftsIn('testssl-pretty.json')]).toEqual([drafts, drafts]);
    expect(drafts[0]).toMatchObject({
      title: 'TLS 1.0 is supported',
      affected_hosts: [{ endpoint: 'shop.example.com', port: 443 }],
    });
  });

  test('a protocol that is missing is not said to be supported', async () => {
    const [{ title }] = await draftsOf(edited('testssl.csv', 'offered (deprecated)', 'not offered'));
    expect(title).toBe('TLS1: not offered');
  });

  test.each([
    ['self signed certificate', ['certificate-expired', 'certificate-untrusted']],
    ['certificate has expired', ['certificate-expired']],
  ])('by the date of an SSLyze scan, a certificate that fails with "%s" is %j', async (error, rules) => {
    const scan = await read(
      edited('sslyze.json', '2020-01-01', '2020-07-01').replace('self signed certificate', error),
    );
    expect(scan.rules.map(({ rule }) => rule).slice(3)).toEqual(rules);
  });

  test('ssh-audit names only the weak algorithms, of each server in a list', async () => {
    const [draft] = await draftsOf(
      `[${fixture('ssh-audit.json')}, ${edited('ssh-audit.json', 'shop.example.com:2222', 'b')}]`,
    );
    expect(draft.poc).toBe(
      '`shop.example.com:2222/tcp`, `b:22/tcp`:\n\n```\ndiffie-hellman-group1-sha1: small modulus\n```',
    );
  });
});

describe('domains, clouds and apps', () => {
  test("a PingCastle title has no count, and its host is the report's own domain", async () => {
    const drafts = await draftsIn('pingcastle.xml');
    expect(drafts.slice(0, 2).map(({ title }) => title)).toEqual([
      'The Kerberos password is old',
      'Admins that can be delegated',
    ]);
    expect(endpointsOf(drafts[0])).toEqual(['corp.example.com']);
  });

  test.each(['prowler.csv', 'prowler.json'])('%s lists only what failed, under a title that says so', async (name) => {
    expect(await draftsIn(name)).toMatchObject([
      {
        title: 'Failed check: The bucket is private',
        description: 'No policy allows \\*:\\* to all.',
        risks: 'Data can **leak** out.',
        affected_hosts: [{ endpoint: 'arn:aws:s3:::shop', description: '111122223333, eu-west-1' }],
      },
    ]);
  });

  test("Scout Suite's items become the resources that they lead to", async () => {
    expect((await draftsIn('scoutsuite.script')).map(endpointsOf)).toEqual([
      ['111122223333: web (ec2.regions.eu-west-1.vpcs.v1.security_groups)', 'arn:aws:ec2:g2'],
      ['111122223333'],
    ]);
  });

  test("MobSF's components share a title, and code is listed by file", async () => {
    const [, exported, , sql] = await draftsIn('mobsf-android.json');
    expect(exported).toMatchObject({
      title: 'Activity is not Protected',
      poc: expect.stringMatching(/shop\.Pay.*shop\.Cart/s),
    });
    expect(sql).toMatchObject({
      title: 'The app runs raw SQL',
      cvss_score: 5.9,
      affected_hosts: [{ endpoint: 'com/example/Db.java', description: 'Lines: 7,9' }],
    });
  });
});

describe('code and packages', () => {
  test("Checkmarx's XML and JSON name a place alike", async () => {
    const [[fromXml], [fromJson, library]] = [await draftsIn('checkmarx.xml'), await draftsIn('checkmarx.json')];
    expect([endpointsOf(fromXml), endpointsOf(fromJson)]).toEqual([['src/Db.java:7'], ['src/Db.java:7']]);
    expect(fromXml.description).toContain('- OWASP: A03-Injection, all kinds\n- NIST: SI-10');
    expect(library).toMatchObject({ cvss_score: 9.8, remediation: '- Upgrade Npm-parser-1.0 to 1.1.' });
  });

  test("Snyk's advisory is split into its fields, with the score of its own vector", async () => {
    expect((await draftsIn('snyk.json'))[0]).toMatchObject({
      description: '`parser` runs input.\n\n**PoC**\n\n```\n# a comment\n```',
      remediation: 'Upgrade `parser`.',
      cvss_score: 9.8,
      affected_hosts: [{ endpoint: '@acme/shop: parser 1.0.0' }],
      extra_fields: { references: ['https://example.com/fix'] },
    });
  });

  test('a Grype advisory with no text or score takes those of its CVEs', async () => {
    expect((await draftsIn('grype.json'))[0]).toMatchObject({
      description: 'A small leak.\n\nAn overflow.',
      cvss: VECTOR,
      affected_hosts: [{ endpoint: 'shop:1: parser 1.0' }],
      extra_fields: { cve: ['CVE-2099-0002', 'CVE-2099-0001'] },
    });
  });

  test.each([
    ['dependency-check.xml', 'AV:N/AC:M/Au:N/C:P/I:N/A:N', 4.3],
    ['dependency-check.json', 'CVSS:3.1/AV:A/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N', 6.5],
  ])('%s has its metrics made into a vector', async (name, cvss, score) => {
    expect(await draftsIn(name)).toMatchObject([{ cvss, cvss_score: score }]);
  });

  test('Gitleaks shows the start of a long secret, and nothing of a short one', async () => {
    const [token, password] = await draftsIn('gitleaks.json');
    expect(token.poc).toContain('Secret starts: made…');
    expect(JSON.stringify(password)).not.toContain('letm');
  });

  test('no nine characters of a secret are kept, in whichever field they stood', async () => {
    const secrets = fc.stringMatching(/^[A-Z0-9+/=_*]{9,60}$/).filter((secret) => !secret.includes('**'));
    const fields = fc.subarray(['Match', 'Line', 'Message', 'File', 'Commit', 'Author', 'Date', 'Fingerprint']);
    const property = fc.asyncProperty(secrets, fields, async (secret, names) => {
      const leak = {
        RuleID: 'key',
        File: 'a',
        Secret: secret,
        ...Object.fromEntries(names.map((name) => [name, `a ${secret}`])),
      };
      const neighbour = { RuleID: 'key', File: 'b', Secret: 'another', Match: secret, Line: secret, Message: secret };
      const kept = JSON.stringify(await read(JSON.stringify([leak, neighbour]))).replaceAll('\\', '');
      for (let start = 0; start + 9 <= secret.length; start += 1)
        expect(kept).not.toContain(secret.slice(start, start + 9));
    });
    await fc.assert(property, { seed: 4, numRuns: 50 });
  });
});
