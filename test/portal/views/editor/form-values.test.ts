import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { baseMetricsOf, readVector, VERSIONS, writeVector } from '../../../../portal/views/editor/cvss-metrics.ts';
import { faultOf, mapOf, rowsOf } from '../../../../portal/views/editor/extra-values.ts';
import { bodyOf, changedFields, valuesOf } from '../../../../portal/views/editor/form-values.ts';
import { BLANK_DRAFT, entered, withTemplate } from '../../../../portal/views/editor/new-finding.ts';
import { baseScoreOf } from '../../../../shared/domain/cvss-score.ts';

test('only what changed is sent, with a decimal comma read and blank host rows left out', () => {
  const before = valuesOf({ remediation_stage: 'partial', affected_hosts: [{ endpoint: 'a', port: 0 }] });
  const after = {
    ...before,
    cvss: { vector: '', score: '7,5' },
    remediation_stage: 'not_started',
    affected_hosts: [...before.affected_hosts, { endpoint: '', port: '', protocol: '', description: '' }],
  };
  expect(bodyOf(after, changedFields(before, after))).toEqual({ cvss: '', cvss_score: 7.5, remediation_stage: null });
});

test('extra fields that are left alone keep their JSON, whatever it is', () => {
  const name = fc.oneof(fc.constantFrom('cve', 'cwe', 'references', '', 'constructor'), fc.string());
  fc.assert(
    fc.property(fc.dictionary(name, fc.jsonValue({ maxDepth: 2 })), (map) => {
      expect(JSON.stringify(mapOf(rowsOf(map)))).toBe(JSON.stringify(map));
      expect(faultOf(rowsOf(map))).toBeUndefined();
    }),
    { seed: 7 },
  );
});

test.each([
  ['cve', 'cve-2021-44228, CVE 2014-0160 2017-5638;', undefined, ['CVE-2021-44228', 'CVE-2014-0160', 'CVE-2017-5638']],
  ['cve', 'GHSA-jfh8-c2jp-5v3q', undefined, ['GHSA-jfh8-c2jp-5v3q']],
  ['cwe', '79 cwe-89, 79', undefined, ['CWE-79', 'CWE-89']],
  ['cwe', ' ', ['CWE-79'], undefined],
  ['references', 'https://example.com/a,b\n\n RFC 9110 ', undefined, ['https://example.com/a,b', 'RFC 9110']],
  ['ticket', '42', undefined, '42'],
  ['count', '42', 7, 42],
  ['count', 'many', 7, 'many'],
])('the extra field %s reads %j', (name, text, stored, expected) => {
  expect(mapOf([{ name, text, stored }])[name]).toEqual(expected);
});

test('an extra field without a name, or with the name of another, is a fault', () => {
  expect(faultOf([{ name: '', text: 'a' }])).toMatch('no name');
  expect(faultOf([...rowsOf({ a: 1 }), { name: 'a', text: '2' }])).toMatch('called “a”');
});

test('what was entered outlasts every template, a rating that equals one of theirs too', () => {
  const cvss = { vector: 'mine', score: '' };
  let draft = entered(BLANK_DRAFT, { impact: 'medium', poc: '', cvss, extra_fields: [{ name: 'cve', text: '1' }] });
  draft = withTemplate(draft, { impact: 'medium', title: 'First', extra_fields: { first: 1 } });
  draft = withTemplate(draft, { impact: 'low', title: 'Second', poc: 'Proof', cvss_score: 9, extra_fields: { b: 2 } });
  expect(draft.values).toMatchObject({ impact: 'medium', title: 'Second', poc: 'Proof', cvss });
  expect(mapOf(draft.values.extra_fields)).toEqual({ b: 2, cve: ['CVE-1'] });
  expect(draft.template.overruled).toEqual(['impact', 'cvss']);
});

test.each(VERSIONS)('every set of choices in the CVSS %s calculator has a score, and is read back', (version) => {
  const options = baseMetricsOf(version).map(({ code, options }) => [
    code,
    fc.constantFrom(...options.map((option) => option.code)),
  ]);
  fc.assert(
    fc.property(fc.record(Object.fromEntries(options)), (choices) => {
      const vector = writeVector(version, { ...choices, CR: 'H' });
      expect(baseScoreOf(vector)).not.toBeNull();
      expect(readVector(vector.toLowerCase())).toEqual({ version, choices: { ...choices, CR: 'H' } });
    }),
    { seed: 7, numRuns: 40 },
  );
});
