import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { csvOf, findingsTable, templatesTable } from '../../../shared/csv/export.ts';
import { FINDING_FIELD_MAPPING, TEMPLATE_FIELD_MAPPING } from '../../../shared/csv/field-mapping.ts';
import { omit } from '../../../shared/domain/collections.ts';
import { BLANK_FINDING, FINDING_STATUSES, REMEDIATION_STAGES } from '../../../shared/domain/finding.ts';
import { LEVELS } from '../../../shared/domain/levels.ts';
import { BLANK_TEMPLATE } from '../../../shared/domain/template.ts';
import { contentsOf, NAMES, named, readFindings, readTemplates } from '../../functions/import/csv/reading.ts';

async function joined(pieces) {
  let text = '';
  for await (const piece of pieces) text += piece;
  return text;
}

const awkward = fc.constantFrom(
  ..."''\"=+-@,; \t\r\n\0\x1a\uFEFF\u00a0[{?12aA＝🔒",
  'n/a',
  '\nx,high,low',
  'http://a/',
);
const text = fc.oneof(
  fc.string({ unit: awkward, minLength: 1, maxLength: 5 }),
  fc.string({ unit: 'binary', minLength: 1 }),
);
const line = text.map((value) => value.trim()).filter((value) => value !== '');
const ids = fc.uniqueArray(fc.integer({ min: 1, max: 4 }));
const word = line.filter((value) => !/^:|[\r\n]/.test(value)).map((value) => value.toWellFormed());
const rules = fc.array(word, { maxLength: 3 }).map((words) => words.map((one, index) => `${one}${index}:${one}`));
const list = fc.array(line, { minLength: 4, maxLength: 4 }).map((names) => named(...names));
const anyNames = fc.record({ categories: list, project_types: list });
const record = (shape) => fc.record(shape, { noNullPrototype: true });

const WRITE_UP = {
  title: line,
  impact: fc.constantFrom(...LEVELS),
  probability: fc.constantFrom(...LEVELS),
  description: fc.option(text),
  poc: fc.option(text),
  risks: fc.option(text),
  remediation: fc.option(text),
  cvss: fc.oneof(line, fc.constantFrom(null, 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H')),
  cvss_score: fc.option(fc.double({ min: 0, max: 10, noNaN: true }), { freq: 2 }),
  categories: ids,
  extra_fields: fc
    .dictionary(text, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 })
    .map((map) => JSON.parse(JSON.stringify(map))),
};

const endpoint = line.filter((value) => !/[\r\n]/.test(value));
const host = fc.oneof(
  endpoint.map((value) => ({ endpoint: value, port: null, protocol: null, description: null })),
  record({ endpoint, port: fc.option(fc.nat(65_535)), protocol: fc.option(line), description: fc.option(text) }),
);

const finding = record({
  ...WRITE_UP,
  http_excerpts: fc.option(text),
  affected_hosts: fc.array(host, { maxLength: 2 }),
  status: fc.constantFrom(...FINDING_STATUSES),
  remediation_stage: fc.constantFrom(null, ...REMEDIATION_STAGES),
  due_date: fc.constantFrom(null, '2028-02-29'),
  reference: fc.constantFrom(null, 'WEB-01', '=1'),
  internal_notes: fc.option(text),
  assignee_id: fc.constant(null),
});

const exportFindings = (findings, names) =>
  joined(
    csvOf(
      findingsTable(
        findings.map((content, index) => ({ ...content, number: index + 1, uuid: 'a-uuid' })),
        names,
      ),
    ),
  );

test.each([
  ['findings', finding, exportFindings, readFindings],
  [
    'templates',
    record({ ...WRITE_UP, project_types: ids, scanner_rules: rules }),
    (...input) => joined(csvOf(templatesTable(...input))),
    readTemplates,
  ],
])('exported %s hold no formula, and import back to the same content', async (_, item, write, read) => {
  const property = fc.asyncProperty(fc.array(item, { maxLength: 4 }), anyNames, async (items, names) => {
    const csv = await write(items, names);
    expect(
      parse(csv, { bom: true })
        .flat()
        .filter((cell) => /^(?:[\t\r]|\s*[=+\-@])/.test(cell)),
    ).toEqual([]);

    const result = await read(csv, names);
    expect([result.errors, result.warnings]).toEqual([[], []]);
    expect(contentsOf(result)).toEqual(items);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('an export starts with the mark that Excel needs, and its cells are for people to read', async () => {
  const hosts = ['a.example.com', 'b.example.com'].map((name) => ({
    endpoint: name,
    port: null,
    protocol: null,
    description: null,
  }));
  const own = { title: '=1+1', impact: 'high', probability: 'high', categories: [1, 3], affected_hosts: hosts };
  const csv = await exportFindings([{ ...BLANK_FINDING, ...own }], NAMES);
  expect(csv.startsWith('\uFEFFtitle,')).toBe(true);
  expect(parse(csv, { bom: true, columns: true })).toMatchObject([
    {
      title: "'=1+1",
      risk: 'Critical',
      categories: 'Injection Attacks, 3',
      affected_hosts: 'a.example.com\nb.example.com',
    },
  ]);
});

test.each([
  ['finding', FINDING_FIELD_MAPPING, omit(BLANK_FINDING, ['assignee_id'])],
  ['template', TEMPLATE_FIELD_MAPPING, BLANK_TEMPLATE],
])('every field of a %s, its assignee aside, has a column', (_, mapping, blank) => {
  expect(Object.keys(mapping).sort()).toEqual(['title', 'impact', 'probability', ...Object.keys(blank)].sort());
});
