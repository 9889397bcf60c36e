import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { Results } from '../../../../functions/import/scanners/draft/results.ts';
import { readScan } from '../../../../functions/import/scanners/read-scan.ts';
import { SCAN_FORMATS } from '../../../../shared/domain/scan-formats.ts';
import { chunksOf, draftsOf, FIXTURES, fixture, host, item, nessus, read, refusalOf, sentenceOf } from './scans.ts';

const MB = 1024 * 1024;

test('a row that someone added to a CSV is reported, and is no finding', async () => {
  const { rules, errors } = await read('Plugin ID,Risk,Name\n-,,\n7,High,Old TLS\nTotal,,1\n');
  expect([rules.map(({ rule }) => rule), errors.map(({ row }) => row)]).toEqual([['7'], [2, 4]]);
});

test.each(FIXTURES)('%s is the same scan gzipped, in UTF-16, with a mark, and in tiny chunks', async (name) => {
  const text = fixture(name);
  const scan = await read(text);
  expect(await read(gzipSync(text), 1)).toEqual(scan);
  expect(await read(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual(scan);
  expect(await read(`\ufeff\n${text}`, 7)).toEqual(scan);
});

test('a rule takes the severity and text of its worst result, and names the hosts that share an output', async () => {
  const seen = (name, severity) =>
    host(name, item(1, `<description>At ${severity}</description><plugin_output>Same</plugin_output>`, severity));
  expect(await draftsOf(nessus([seen('a', 1), seen('b', 3), seen('a', 2)]))).toMatchObject([
    {
      impact: 'high',
      description: 'At 3',
      poc: '`a:443/tcp`, `b:443/tcp`:\n\n```\nSame\n```',
      affected_hosts: [{ endpoint: 'a' }, { endpoint: 'b' }],
    },
  ]);
});

describe('a file is refused', () => {
  test.each([
    'fruit,colour\napple,red\n',
    '{"results": [{"name": "a"}], "errors": []}',
    '[{"name": "a"}]',
    '<notes/>',
    '<report><title>Sales</title></report>',
    '<issues><issue id="lint"/></issues>',
    'PK\x03\x04',
    '\x00\x01\x02',
  ])('with the list of formats, if it is %j', async (content) => {
    expect(await refusalOf(content)).toContain(SCAN_FORMATS.join(', '));
  });

  test.each(['', ' \n', gzipSync('')])('if it is empty (%#)', async (content) => {
    expect(await refusalOf(content)).toBe('The file is empty.');
  });

  test.each(FIXTURES.filter((name) => !name.endsWith('.csv') && name !== 'nmap.xml'))(
    'if it is %s cut short',
    async (name) => {
      expect(await refusalOf(fixture(name).slice(0, -5))).toMatch(/damaged or cut short/);
    },
  );

  test('if it is a CSV that ends inside a quote or a row', async () => {
    const csv = fixture('nessus.csv');
    expect(await refusalOf(csv.slice(0, csv.lastIndexOf('Fixed')))).toMatch(/opens in row 3 never closes/);
    expect(await refusalOf(csv.slice(0, csv.lastIndexOf('Details')))).toMatch(/in the middle of row 4/);
  });

  test('if its gzip is cut short', async () => {
    expect(await refusalOf(gzipSync(fixture('nmap.xml')).subarray(0, -4))).toMatch(/gzip/);
  });

  test('if it unpacks to more than 200 MB', async () => {
    const members = Array(201).fill(gzipSync(Buffer.alloc(MB, ' ')));
    expect(await refusalOf(Buffer.concat(members))).toMatch(/209,715,200 bytes/);
  });

  test('if it has more rules than a project holds', async () => {
    const tool = new Results().of('tool', 'Tool');
    const add = (id) => tool.add({ rule: `${id}`, severity: 'low', sightings: [] });
    for (let id = 1; id <= 50_000; id += 1) add(id);
    expect(await Promise.resolve(50_001).then(add).catch(sentenceOf)).toMatch(/50,000 rules/);
  });

  test.each([`<nmaprun>${'<a>'.repeat(500)}`, `{"a":${'['.repeat(500)}`])(
    'if it nests without end (%#)',
    async (content) => {
      expect(await refusalOf(content)).toMatch(/200 levels/);
    },
  );

  test('if most of it cannot be read', async () => {
    expect(await refusalOf(`Plugin ID,Risk\n${'1,Odd\n'.repeat(1001)}`)).toMatch(/more than 1,000/);
  });
});

describe('the byte source', () => {
  const padded = (name) => fixture(name) + '\n'.repeat(MB);

  test.each([
    ['XML', padded('nmap.xml')],
    ['JSON', padded('trivy.json')],
    ['CSV', padded('nessus.csv')],
    ['gzip', gzipSync(fixture('nmap.xml'))],
    ['nothing', ''],
  ])('keeps its own error after %s', async (_, content) => {
    const reset = new Error('The connection was reset.');
    async function* failing() {
      yield* chunksOf(content);
      throw reset;
    }
    await expect(readScan(failing())).rejects.toBe(reset);
  });

  test.each(['<notes>', 'fruit'])('is released when %s is refused early', async (start) => {
    let isReleased = false;
    async function* source() {
      try {
        yield* chunksOf(start + ' '.repeat(2 * MB));
      } finally {
        isReleased = true;
      }
    }
    await expect(readScan(source())).rejects.toThrow();
    expect(isReleased).toBe(true);
  });
});

describe('XML', () => {
  test.each(['"EXPANDED"', 'SYSTEM "file:///no/such/file"'])(
    'an entity declared as %s stays as written',
    async (value) => {
      const scan = nessus(host('a', item(1, '<plugin_output>&text;</plugin_output>')));
      const [draft] = await draftsOf(`<!DOCTYPE NessusClientData_v2 [<!ENTITY text ${value}>]>${scan}`);
      expect(draft.poc).toContain('\n&text;\n');
    },
  );

  test("a target's control characters do not spoil the file", async () => {
    const [draft] = await draftsOf(nessus(host('a&#10;b', item(1, '<plugin_output>x\x01y&#0;</plugin_output>'))));
    expect(draft).toMatchObject({ poc: expect.stringContaining('x\x01y&#0;'), affected_hosts: [{ endpoint: 'a b' }] });
  });
});

describe('CSV', () => {
  test('a file saved again by a spreadsheet gives the same drafts', async () => {
    const saved = 'sep=;\r\nScan of May;;;;\r\n;;;;\r\nPLUGIN ID ;risk;Host;CVSS;\r\n7,0;HIGH;café;7,5;\r\n;;;;\r\n';
    const clean = await read('Plugin ID,Risk,Host,CVSS\n7,High,café,7.5');
    const warnings = [expect.stringContaining('Windows-1252')];
    expect(await read(Buffer.from(saved, 'latin1'))).toEqual({ ...clean, warnings });
  });

  test('a bad row is reported by its number, and the others are read', async () => {
    const scan = await read('sep=,\nPlugin ID,Risk,Name\n1,High,"A\nB"\n\n,Low,C\n2,Severe,D\n3,Low,E,F\n4,Low,G\n');
    expect(scan.rules.map(({ rule }) => rule)).toEqual(['1', '4']);
    expect(scan.errors).toEqual([
      { row: 4, error: 'A result has no rule id.' },
      { row: 5, error: 'A result of rule 2 has a missing or unknown severity.' },
      { row: 6, error: 'The row has 4 cells, but the header has 3.' },
    ]);
  });

  test('files that were joined are read each by its own header', async () => {
    const { rules, errors } = await read(fixture('nessus.csv') + fixture('tenable-sc.csv'));
    expect([rules.map(({ severity }) => severity), errors]).toEqual([['critical', 'informational'], []]);
  });
});

test('a JSON result that comes before the format is known is not lost in silence', async () => {
  const { rules, errors } = await read('{"results": [{"path": "a"}, {"check_id": "b"}]}');
  expect([rules.length, errors]).toEqual([1, [{ row: null, error: 'A result has no rule id.' }]]);
});

test('an id that a spreadsheet has formatted is the same rule, or an error if it may have lost digits', async () => {
  const rows = ['12000', '12000.0', '12,000', '12.000', '12\u00A0000', '1.2E+04'].map((id) => `"${id}",High,a\n`);
  const { rules, errors } = await read(`Plugin ID,Risk,Host\n${rows.join('')}`);
  expect([rules.map(({ rule }) => rule), errors.map(({ row }) => row)]).toEqual([['12000'], [7]]);
});
