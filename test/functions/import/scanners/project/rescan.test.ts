import { describe, expect, test } from '@jest/globals';
import { match } from '../../../../../functions/import/scanners/project/match.ts';
import { rescan } from '../../../../../functions/import/scanners/project/rescan.ts';
import { assertFits, BLANK_FINDING } from '../../../../../shared/domain/finding.ts';
import { LEVELS, RISKS, ratingOf, riskOf } from '../../../../../shared/domain/levels.ts';
import { fixture, host, item, nessus, read } from '../scans.ts';

const REFRESH = { refresh: true, today: '2030-01-02' };

const EVERY_RULE = { minSeverity: 'informational', templateIdOf: () => undefined };

const stored = (source, fields = {}) => ({
  ...BLANK_FINDING,
  ...ratingOf('low'),
  title: 'Ours',
  deleted_at: null,
  template: null,
  source: { tool: 'nessus', rule: '1', ...source },
  ...fields,
});

async function rulesAt(level, body = '<plugin_output>Seen</plugin_output>') {
  return (await read(nessus(host('a', item(1, body, LEVELS.indexOf(level)))))).rules;
}

describe('a finding that a scan reports again', () => {
  test('only gains hosts without refresh, whatever the news', async () => {
    const finding = stored({ severity: 'low' }, { remediation_stage: 'completed' });
    expect(rescan(finding, await rulesAt('high'), { ...REFRESH, refresh: false })).toEqual({
      changes: { affected_hosts: [expect.objectContaining({ endpoint: 'a' })] },
      isEscalated: true,
      isFoundAgain: true,
    });
  });

  test('takes the rating, score and evidence with refresh, and is then no news', async () => {
    const finding = stored({ severity: 'low' }, { poc: 'Our steps', remediation_stage: 'completed', cvss_score: 2 });
    const rules = await rulesAt('high', '<plugin_output>Seen</plugin_output><cvss3_base_score>8.1</cvss3_base_score>');
    const refreshed = { ...finding, ...rescan(finding, rules, REFRESH).changes };
    expect(refreshed).toMatchObject({
      ...ratingOf('high'),
      cvss_score: 8.1,
      remediation_stage: null,
      poc: 'Our steps\n\n**Scan of 2030-01-02**\n\n`a:443/tcp`:\n\n```\nSeen\n```',
    });
    expect(rescan(refreshed, rules, REFRESH)).toEqual({ isEscalated: false, isFoundAgain: false });
  });

  test.each([
    ['the earlier scan, not a tester who lowered it', 'high', 'low', false],
    ['the earlier scan, not a tester who raised it', 'low', 'critical', true],
    ['its impact, if it is from the first release', undefined, 'medium', true],
    ['its impact, if that is as high', undefined, 'high', false],
  ])('is escalated against %s', async (_, severity, impact, isEscalated) => {
    expect(rescan(stored({ severity }, { impact }), await rulesAt('high'), REFRESH)).toMatchObject({ isEscalated });
  });

  test.each(LEVELS.slice(1))('ends at the higher of its own risk and %s, from any rating', async (level) => {
    const rules = await rulesAt(level);
    for (const rating of LEVELS.flatMap((impact) => LEVELS.map((probability) => ({ impact, probability })))) {
      const finding = stored({ severity: 'informational' }, rating);
      const after = { ...finding, ...rescan(finding, rules, REFRESH).changes };
      expect(riskOf(after)).toBe(RISKS[Math.max(RISKS.indexOf(riskOf(rating)), LEVELS.indexOf(level))]);
      expect(LEVELS.indexOf(after.impact)).toBeGreaterThanOrEqual(LEVELS.indexOf(rating.impact));
    }
  });

  test.each([
    ['its field is nearly full', { poc: 'x'.repeat(999_000) }],
    ['its field is full', { poc: 'x'.repeat(1_000_000) }],
    ['it is nearly full', { poc: 'x'.repeat(990_000), risks: '"'.repeat(500_000), remediation: '"'.repeat(500_000) }],
  ])("keeps the tester's text whole, with a warning, when %s", async (_, fields) => {
    const finding = stored({ severity: 'low' }, fields);
    const rules = await rulesAt('high', `<plugin_output>${'"'.repeat(9000)}</plugin_output>`);
    const { changes, warning } = rescan(finding, rules, REFRESH);
    const after = { ...finding, ...changes };
    expect([after.poc.startsWith(fields.poc), after.poc.length <= 1_000_000]).toEqual([true, true]);
    expect(warning).toMatch(/evidence/);
    assertFits(after);
  });
});

describe('absent', () => {
  const absentOf = async (file, ...findings) => match(await read(file), findings, EVERY_RULE).absent;

  test("never has the first release's finding for an id that issues share, which is left as it is", async () => {
    const old = stored({ tool: 'burp', rule: '134217728' });
    const { fresh, reported, absent } = match(await read(fixture('burp.xml')), [old], EVERY_RULE);
    expect([fresh.length, reported.size, absent]).toEqual([3, 0, []]);
    expect(await absentOf('<issues burpVersion="1"/>', old)).toEqual([]);
    expect(await absentOf(nessus([]), stored({ rule: '46689' }, { title: 'Cisco IOS Compliance Checks' }))).toEqual([]);
  });

  test("has the first release's other findings", async () => {
    expect(await absentOf(nessus([]), stored({}), stored({ tool: 'zap' }))).toEqual([stored({})]);
  });

  test('is empty after a scan that was interrupted', async () => {
    expect(await absentOf('<nmaprun></nmaprun>', stored({ tool: 'nmap' }))).toHaveLength(1);
    expect(await absentOf('<nmaprun>', stored({ tool: 'nmap' }))).toEqual([]);
  });

  test('lacks a rule whose severity could not be read', async () => {
    expect(await absentOf(nessus(host('a', item(1, '', 9))), stored({ severity: 'low' }))).toEqual([]);
  });
});

test('a rule goes to a live finding before a deleted one, and to its own before one that took it over', async () => {
  const scan = await read(nessus(host('a', item(1))));
  const merged = stored({ rule: '2', other_rules: [{ tool: 'nessus', rule: '1' }] });
  const ownerAmong = (...findings) => [...match(scan, findings, EVERY_RULE).reported.keys()];
  expect(ownerAmong(merged, stored({}, { deleted_at: '2030-01-01' }))).toEqual([merged]);
  expect(ownerAmong(stored({}), merged)).toEqual([stored({})]);
});
