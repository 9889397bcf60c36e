import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { pack } from 'tar-stream';
import { readLibrary } from '../../../../functions/import/libraries/read-library.ts';
import { contentsOf, NAMES, refusalOf } from '../csv/reading.ts';

const read = (file, language = 'en') => readLibrary(Buffer.from(file), { names: NAMES, isPlainText: false }, language);

const VECTOR = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N';

const PWNDOC = `# Exported in May
- cvssv3: ${VECTOR}
  priority: 1
  category: Web
  references: [https://example.com/old]
  details:
    - locale: fr
      title: Vieux serveur
      remediation: <p>Mettre à <b>jour</b></p>
    - locale: EN
      title: Old server
      description: <p>It is <em>old</em>.</p><img src="5f" alt="Banner">
      observation: Reads __init__.py
      remediation: <p></p>
      customFields:
        - { customField: { label: Effort }, text: <p>A day</p> }
- cvssv3: null
  details: [{ locale: de, title: 404 }]
- details: [{ locale: en, title: [1] }]
- Neither
`;

const SYSREPTOR = `format = "templates/v2"
tags = ["web", "2", "config"]

[[translations]]
is_main = true
language = "de-DE"
data = { title = "Alter Server", cvss = "${VECTOR}", severity = "info", impact = "Verlust" }

[[translations]]
language = "en-US"

[translations.data]
title = "Old server"
impact = ""
summary = "In short."
description = "At *length*."
short_recommendation = "Update."
references = ["https://example.com/a"]
`;

test("PwnDoc's library arrives as Markdown in the language, with what that lacks from the first", async () => {
  const { rows, errors, warnings } = await read(PWNDOC);
  expect(contentsOf({ rows })).toMatchObject([
    {
      title: 'Old server',
      description: 'It is *old*.\n\n[Image not imported: Banner]',
      poc: 'Reads \\_\\_init\\_\\_.py',
      remediation: 'Mettre à **jour**',
      impact: 'high',
      probability: 'medium',
      cvss_score: 7.5,
      categories: [2],
      extra_fields: { category: 'Web', priority: 'Low', references: ['https://example.com/old'], Effort: 'A day' },
    },
    { title: '404', impact: 'medium', cvss: null },
  ]);
  expect(errors).toEqual([
    { row: 3, error: 'The entry is not a PwnDoc template: details.0.title must be text.' },
    { row: 4, error: 'The entry is not a PwnDoc template.' },
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/rated by their CVSS score: 1\.$/),
    expect.stringMatching(/images.*: 1\.$/),
    expect.stringMatching(/rated medium: 2\.$/),
    expect.stringMatching(/no text in "en".*: 2\.$/),
  ]);
});

test("SysReptor's template keeps its own rating, and all its text", async () => {
  const { rows, warnings } = await read(SYSREPTOR);
  expect(warnings).toEqual([]);
  expect(rows[0].content).toMatchObject({
    title: 'Old server',
    impact: 'informational',
    cvss_score: 7.5,
    description: 'In short.\n\nAt *length*.',
    risks: 'Verlust',
    remediation: 'Update.',
    categories: [2],
    extra_fields: { references: ['https://example.com/a'], tags: ['web', '2', 'config'] },
  });
});

test('another language can be asked for', async () => {
  const titles = [await read(PWNDOC, 'fr-CA'), await read(SYSREPTOR, 'de')].map(({ rows }) => rows[0].content.title);
  expect(titles).toEqual(['Vieux serveur', 'Alter Server']);
});

const FIRST_VERSION = JSON.stringify({ format: 'templates/v1', language: 'en-US', data: { title: 'A', cvss: 'n/a' } });

function archiveOf(files) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive).then(gzipSync);
}

test.each([
  ['JSON', () => FIRST_VERSION],
  ['a list in UTF-16', () => Buffer.from(`\uFEFF[\n${FIRST_VERSION}]`, 'utf16le')],
  ['an archive', () => archiveOf({ 'a.json': FIRST_VERSION, 'a-images/b.json': '?', NOTICE: '?' })],
  ['CSV with a sep= line', () => 'sep=;\ntitle;severity\nA;medium\n'],
  ['CSV below a title', () => 'Client: Acme\ntitle,severity\nA,medium\n'],
])('a library is known by its content: %s', async (_, make) => {
  expect(contentsOf(await read(await make()))).toMatchObject([{ title: 'A', impact: 'medium', cvss: null }]);
});

test.each([
  ['- details: ["never closed\n', /cannot be read as YAML.*line 2/],
  ['format = "templates/v2"\nx = \n', /cannot be read as TOML.*line 2/],
  ['{"format":', /cannot be read as JSON/],
  ['{"format": "projects/v1"}', /known format/],
  ['name = "x"', /known format/],
  [`a: [${'1,'.repeat(500_000)}]`, /500,000/],
  [gzipSync('title,severity\n'), /tar\.gz/],
])('a file that is no library is refused with the cause (%#)', async (file, cause) => {
  expect(await refusalOf(read(file))).toMatch(cause);
});

test('a damaged library ends in a result or a refusal', async () => {
  const insert = fc.constantFrom('', ...'[]{}"\':=-#&*\n\0', 'null', '1', '&a [*a]');
  const files = fc.constantFrom(PWNDOC, SYSREPTOR, FIRST_VERSION);
  const property = fc.asyncProperty(files, fc.nat(), fc.nat(12), insert, async (file, at, cut, text) => {
    const start = at % file.length;
    expect(await refusalOf(read(file.slice(0, start) + text + file.slice(start + cut)))).not.toBe('');
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
