import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { parse as parseToml, TomlError } from 'smol-toml';
import { extract } from 'tar-stream';
import { parse as parseYaml } from 'yaml';
import { inDigits } from '../../../shared/domain/limits.ts';
import { badFile } from '../csv/faults.ts';
import { HEADER, likenessOf } from '../csv/header-names.ts';
import type { Warn } from '../csv/sheet.ts';
import { dialectOf } from '../text/csv-dialect.ts';
import { textOf } from '../text/decode.ts';

const MOST_UNPACKED_BYTES = 100_000_000;

/** The YAML parser takes about a kilobyte for each value. */
const MOST_YAML_MARKS = 500_000;

function readYaml(text: string): unknown {
  if (text.split(/[\n,[{]|- /, MOST_YAML_MARKS + 1).length > MOST_YAML_MARKS) {
    throw new Error(`it has more than ${inDigits(MOST_YAML_MARKS)} lines and commas. Split it`);
  }
  return parseYaml(text, { logLevel: 'error', uniqueKeys: false });
}

/** Each is known by the first line that is no comment. */
const SYNTAXES = [
  { name: 'JSON', start: /^(\{|\[\s*([{\]]|$))/, parse: (text: string): unknown => JSON.parse(text) },
  { name: 'TOML', start: /^(\[|\w+ *=)/, parse: parseToml },
  { name: 'YAML', start: /^(---|-(\s|$)|\w+:(\s|$))/, parse: readYaml },
];

/** What a JSON, TOML or YAML file holds, or each JSON file in a .tar.gz. Nothing for what may be a spreadsheet. */
export async function documentsIn(file: Buffer, warn: Warn): Promise<unknown[] | undefined> {
  if (file.toString('hex', 0, 2) === '1f8b') return documentsInArchive(file);

  const text = await textOf(file, warn);
  const lines = text.split(/[\r\n]+/, 100);
  const start = lines.map((line) => line.trim()).find((line) => line !== '' && !line.startsWith('#')) ?? '';
  const syntax = SYNTAXES.find((one) => one.start.test(start));
  // A `sep=` line or a title such as `Client: Acme` may stand above a header.
  if (!syntax || likenessOf(dialectOf(lines.slice(0, 10).join('\n'), likenessOf).header) >= HEADER) return undefined;
  try {
    return [syntax.parse(text)].flat();
  } catch (error) {
    const [cause = ''] = error instanceof Error ? error.message.split('\n') : [];
    const place = error instanceof TomlError ? `, in line ${error.line}` : '';
    throw badFile(`The file cannot be read as ${syntax.name}: ${cause.slice(0, 200).replace(/:$/, '')}${place}.`);
  }
}

/** SysReptor's own export: a JSON file for each template, and folders of their images. */
async function documentsInArchive(file: Buffer): Promise<unknown[]> {
  const documents: unknown[] = [];
  try {
    const archive = extract();
    archive.end(gunzipSync(file, { maxOutputLength: MOST_UNPACKED_BYTES }));
    for await (const entry of archive) {
      const content = await buffer(entry);
      if (/^(\.\/)?[^./][^/]*\.json$/.test(entry.header.name)) documents.push(JSON.parse(content.toString()));
    }
  } catch {
    const limit = `${inDigits(MOST_UNPACKED_BYTES)} bytes`;
    throw badFile(`The file is not SysReptor's .tar.gz export, or it is damaged or unpacks to more than ${limit}.`);
  }
  if (documents.length === 0) throw badFile('The archive holds no templates.');
  return documents;
}
