import { describe, expect, test } from '@jest/globals';
import { addHosts } from '../../../../../functions/import/scanners/draft/fit.ts';
import { assertFits, BLANK_FINDING } from '../../../../../shared/domain/finding.ts';
import { draftsOf, host, item, nessus } from '../scans.ts';

const many = (length, make) => Array.from({ length }, (_, index) => make(index));

describe('a draft past a limit', () => {
  test('has its text cut between characters, with a note outside any code block', async () => {
    const body = `<description>${'é'.repeat(60_000)}</description><plugin_output>${'😀'.repeat(300_000)}</plugin_output>`;
    const [draft] = await draftsOf(nessus(host('a', item(1, body))));
    expect(draft.description.slice(-50)).toMatch(/é\n\n\[Cut on import to fit 100,000 bytes\.\]$/);
    expect(draft.poc.slice(-60)).toMatch(/😀\n```\n\n\[Cut on import to fit 1,000,000 bytes\.\]$/u);
  });

  test('keeps its whole title in the description', async () => {
    const title = '😀'.repeat(300);
    const [draft] = await draftsOf(`Plugin ID,Risk,Name\n1,Low,${title}\n`);
    expect(draft).toMatchObject({ title: `${'😀'.repeat(254)}…`, description: title });
  });

  test('keeps the first 10,000 hosts, and says so', async () => {
    const [draft] = await draftsOf(nessus(many(10_005, (index) => host(`h${index}`, item(1)))));
    expect(draft.affected_hosts).toHaveLength(10_000);
    expect(draft.description).toMatch(/hosts were left out/);
  });

  test('says so when too many issues share its rule', async () => {
    const issues = many(101, (index) => `<issue><type>1</type><name>${index}</name><severity>Low</severity></issue>`);
    const [draft] = await draftsOf(`<issues>${issues.join('')}</issues>`);
    expect(draft.description).toMatch(/^\[Cut on import/);
  });

  test('has its lists cut, and says so', async () => {
    const cves = many(6000, (index) => `CVE-2099-${10_000 + index}`).join(' ');
    const [{ extra_fields }] = await draftsOf(nessus(host('a', item(1, `<cve>${cves}</cve>`))));
    expect(extra_fields.cve_note).toBe(`Cut on import to the first ${extra_fields.cve.length.toLocaleString('en')}.`);
  });

  test('fits as JSON, where a control character takes six bytes', async () => {
    const [draft] = await draftsOf(
      nessus(host('a', item(1, `<plugin_output>${'\x01'.repeat(600_000)}</plugin_output>`))),
    );
    expect(draft.poc.slice(-60)).toMatch(/Cut on import/);
  });
});

describe('a repeated import', () => {
  const at = (endpoint, port = 443, more = {}) => ({ endpoint, port, protocol: 'TCP', description: null, ...more });
  const findingOn = (affected_hosts, more = {}) => ({
    ...BLANK_FINDING,
    title: 'A',
    impact: 'low',
    probability: 'low',
    affected_hosts,
    ...more,
  });

  test('adds each new host or port once, after the old ones', () => {
    const changes = addHosts(findingOn([at('a')]), [at('b'), at('a'), at('a', 80), at('b')]);
    expect(changes).toEqual({ affected_hosts: [at('a'), at('b'), at('a', 80)] });
  });

  test('changes nothing for a host that a tester has only described', () => {
    expect(
      addHosts(findingOn([at('a', 443, { description: 'The shop', protocol: 'tcp' })]), [at('a')]),
    ).toBeUndefined();
  });

  test('stops at 10,000 hosts, and notes that once', () => {
    const finding = findingOn(many(9999, (index) => at(`h${index}`)));
    const full = { ...finding, ...addHosts(finding, [at('a'), at('b')]) };
    expect(full.affected_hosts.at(-1)).toEqual(at('a'));
    expect(full.extra_fields.hosts_note).toMatch(/10,000/);
    expect(addHosts(full, [at('a'), at('b')])).toBeUndefined();
  });

  test('stops at the size of a finding', () => {
    const finding = findingOn([], { poc: 'x'.repeat(1_000_000), risks: 'x'.repeat(1_000_000) });
    const changes = addHosts(
      finding,
      many(200, (index) => at(`${index}`.padEnd(8000, 'x'))),
    );
    expect(changes.affected_hosts).toHaveLength(123);
    expect(() => assertFits({ ...finding, ...changes })).not.toThrow();
  });
});
