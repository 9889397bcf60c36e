import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { zip } from '../../../../functions/render/docx/archive.ts';
import { checkTemplate } from '../../../../functions/render/house-template/check.ts';
import { starterTemplate } from '../../../../functions/render/house-template/starter.ts';
import { aTemplate, p, templateFiles } from './sample-template.ts';

/** Empty for a template that is accepted. Anything but a refusal of the file is thrown on. */
async function faultsOf(bytes: Uint8Array | Promise<Uint8Array>): Promise<string> {
  try {
    await checkTemplate(await bytes);
    return '';
  } catch (error) {
    if (error.kind !== 'invalid') throw error;
    return error.errors.file.join(' ');
  }
}

function edited(path: string, edit: (xml: string) => string): Promise<Buffer> {
  const files = templateFiles(p('{{findings}}'), { styles: '' });
  return zip(files.set(path, Buffer.from(edit(String(files.get(path))))));
}

/** Every entry claims to unpack to `size` bytes. */
async function declaring(size: number, zipped: Promise<Buffer>): Promise<Buffer> {
  const archive = await zipped;
  const entry = Buffer.from('504b0102', 'hex');
  for (let at = archive.indexOf(entry); at !== -1; at = archive.indexOf(entry, at + 1)) {
    archive.writeUInt32LE(size, at + 24);
  }
  return archive;
}

test('the starter is accepted, and so is a document with stray braces and no placeholders', async () => {
  expect(await faultsOf(await starterTemplate())).toBe('');
  expect(await faultsOf(aTemplate(p('{"a": {"b": 1}}')))).toBe('');
});

const nested = (depth: number) => `${'<w:sdt>'.repeat(depth)}${'</w:sdt>'.repeat(depth)}`;

test('XML may nest 200 deep, the document and its body included, and no deeper', async () => {
  expect(await faultsOf(aTemplate(nested(198)))).toBe('');
  expect(await faultsOf(aTemplate(nested(199)))).toContain('200 deep');
});

test('every unknown placeholder is named, in the header too', async () => {
  const template = aTemplate(p('{{#client.name}}{{project.nickname}}{{/client.name}}'), { header: p('{{logo}}') });
  const faults = await faultsOf(template);

  expect(faults).toContain('The placeholder {{project.nickname}} is unknown.');
  expect(faults).toContain('The placeholder {{logo}} is unknown.');
});

test.each([
  ['{{constructor}}', '{{constructor}} is unknown'],
  ['{{project.name.toUpperCase()}}', '{{project.name.toUpperCase()}} is unknown'],
  ['{{@project.name}}', '{{@project.name}} is unknown'],
  ['{{=[ ]=}}', '{{=[ ]=}} is unknown'],
  ['{{#findings}}{{finding.internal_notes}}{{/findings}}', 'internal_notes}} is unknown'],
  ['For {client}: {#findings}', "another tool's tags, such as {client}"],
  ['{{finding.title}}', '{{finding.title}} must lie between'],
  ['{{#findings}}{{#findings}}{{/findings}}{{/findings}}', '{{findings}} must not lie between'],
  ['{{#findings}}', '"findings" is unclosed'],
  ['{{project.name', 'project.name" is unclosed'],
])('the text %s is refused, with the reason', async (text, reason) => {
  expect(await faultsOf(aTemplate(p(text)))).toContain(reason);
});

test.each([
  ['plain text', () => Buffer.from('not a document'), 'not a Word document'],
  ['another kind of zip', () => zip(new Map([['a.txt', Buffer.from('a')]])), 'not a Word document'],
  [
    'broken text',
    () => edited('word/document.xml', (xml) => xml.replace('</w:p>', '')),
    'word/document.xml is not well-formed',
  ],
  ['broken styles', () => edited('word/styles.xml', (xml) => `${xml}<`), 'word/styles.xml is not well-formed'],
  ['a DOCTYPE', () => edited('word/document.xml', (xml) => `<!DOCTYPE a [<!ENTITY b "c">]>${xml}`), 'not well-formed'],
  [
    'macros',
    () => edited('[Content_Types].xml', (xml) => xml.replace('document.main', 'macroEnabled.main')),
    'without macros',
  ],
  ['a bomb that says so', () => declaring(2e9, aTemplate('')), 'must not unpack to more than 100,000,000 bytes'],
  ['a bomb that hides its size', () => declaring(10, aTemplate(p('a'.repeat(100_000)))), 'damaged'],
  ['too much text', () => aTemplate(p('a'.repeat(8_000_000))), 'more than 8,000,000 bytes of text'],
  ['XML nested 40,000 deep', () => aTemplate(nested(40_000)), 'word/document.xml must not nest more than 200 deep'],
  ['too many placeholders', () => aTemplate(p('{{scope}}'.repeat(1001))), 'more than 1,000 placeholders'],
])('a file with %s is refused, with the reason', async (_, bytes, reason) => {
  expect(await faultsOf(bytes())).toContain(reason);
});

test('a template with a piece missing from any part is accepted or refused, and never a crash', async () => {
  const files = templateFiles(p('{{#findings}}', '{{finding.poc}}', '{{/findings}}', '{{scope}}'), {
    styles: '',
    header: p('{{contents}}'),
  });
  const cut = fc.record({ path: fc.constantFrom(...files.keys()), at: fc.nat(500), length: fc.nat(12) });
  await fc.assert(
    fc.asyncProperty(cut, async ({ path, at, length }) => {
      const bytes = files.get(path);
      const start = at % bytes.length;
      const damaged = Buffer.concat([bytes.subarray(0, start), bytes.subarray(start + length)]);
      expect(await faultsOf(zip(new Map(files).set(path, damaged)))).toMatch(/^$|\.$/);
    }),
    { seed: 1, numRuns: 60 },
  );
});
