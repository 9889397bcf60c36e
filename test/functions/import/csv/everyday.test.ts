import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { plainAsMarkdown } from '../../../../functions/import/text/plain.ts';
import { citationsIn } from '../../../../shared/domain/citations.ts';
import { contentsOf, csvOf, NAMES, readFindings, readTemplates, refusalOf } from './reading.ts';

const METRICS = 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N';
const VECTOR = `CVSS:3.1/${METRICS}`;

const fileOf = (row) => csvOf([Object.keys(row), Object.values(row)]);
const hosts = (...endpoints) => endpoints.map((endpoint) => ({ endpoint }));
const OURS = { title: 'A', severity: 'low' };

test.each([
  [
    { Vulnerabilities: 'A', 'Risk Level': 'Moderate', Impact: 'Loss', 'Step to reproduce': 'Ask', Endpoint: 'a' },
    { title: 'A', impact: 'medium', risks: 'Loss', poc: 'Ask', affected_hosts: hosts('a'), extra_fields: {} },
  ],
  [
    { Issue: 'A', Rating: 'Best practice', Risks: 'Few', Recommendations: 'Fix', 'CVSS vectors': METRICS },
    { impact: 'informational', risks: 'Few', remediation: 'Fix', cvss: VECTOR, cvss_score: 7.5 },
  ],
  [
    { Finding: 'F-1', Name: 'A', Risk: 'Critical', Impact: 'med', Likelihood: 'None' },
    { title: 'A', impact: 'medium', probability: 'informational', extra_fields: { Finding: 'F-1', Risk: 'Critical' } },
  ],
  [
    { ...OURS, Rating: 'B', Recommendations: 'x', solution: 'y', Endpoints: 'a', host: 'b' },
    {
      remediation: 'y',
      affected_hosts: hosts('b'),
      extra_fields: { Rating: 'B', Recommendations: 'x', Endpoints: 'a' },
    },
  ],
  [
    { ...OURS, Recommendations: 'x', Solutions: 'y', Endpoints: 'a', 'Affected assets': 'b' },
    { remediation: 'x', affected_hosts: hosts('a', 'b'), extra_fields: { Solutions: 'y' } },
  ],
  [
    { ...OURS, CVSS: '6,1' },
    { cvss: null, cvss_score: 6.1 },
  ],
  [
    { ...OURS, CVSS: '6.1', 'CVSS vector': VECTOR },
    { cvss: VECTOR, cvss_score: 6.1 },
  ],
  [
    { ...OURS, CVSS: VECTOR, 'CVSS vector': 'other' },
    { cvss: VECTOR, extra_fields: { 'CVSS vector': 'other' } },
  ],
  [
    { ...OURS, cvss: 'AV:N/AC:L/Au:N/C:P/I:N/A:N' },
    { cvss: 'AV:N/AC:L/Au:N/C:P/I:N/A:N', cvss_score: 5 },
  ],
])('headers and words that people write are understood: %j', async (row, content) => {
  expect(contentsOf(await readFindings(fileOf(row)))).toMatchObject([content]);
});

test('a title line of everyday words is not taken for the header', async () => {
  const { rows } = await readFindings('Name;Acme;Risk;High\n\nFinding,Risk,Recommendations\nA,low,\0\n');
  expect(rows).toMatchObject([{ row: 4, content: { title: 'A', remediation: null } }]);
});

test('two everyday headers for the title are refused, since one is often a number', async () => {
  expect(await refusalOf(readFindings('Finding,Issue,Risk\nF-1,A,low\n'))).toMatch(/title: "Finding", "Issue"/);
});

test('CVEs and references are found under any such header, as text or as a list', () => {
  const fields = { CVEs: 'CVE-2099-1, CVE-2099-2', cve: ['CVE-2099-2', 7], References: 'https://a/?x=1,2\r\nA book' };
  expect(citationsIn(fields, 'cve')).toEqual(['CVE-2099-1', 'CVE-2099-2']);
  expect(citationsIn(fields, 'reference')).toEqual(['https://a/?x=1,2', 'A book']);
});

test.each([
  'Plugin ID,Risk,Host,Name\n7,High,a,Old server\n',
  'IP,NVT Name,NVT OID,CVSS\n10.0.0.1,Old server,1.3.6,7.5\n',
  'IP,QID,Title,Severity\n10.0.0.1,7,Old server,4\n',
])("a scanner's CSV is refused with the route that takes it (%#)", async (file) => {
  expect(await refusalOf(readFindings(file))).toMatch(/scanner's report.*import-scan/);
});

test("a scanner's CSV whose rows are ours too is warned of, and a person's sheet about plugins is not", async () => {
  const scan = await readFindings('Plugin,Name,Severity,Host\n7,Old server,High,a\n');
  const sheet = await readFindings('Plugin,Finding,Risk\nGallery,Old version,High\n');
  expect([scan.rows.length, sheet.rows.length]).toEqual([1, 1]);
  expect([scan, sheet].map(({ warnings }) => warnings.join().includes('import-scan'))).toEqual([true, false]);
});

test('plain text is escaped only in the fields that are shown as Markdown', async () => {
  const row = { ...OURS, title: '__a__', poc: '# __a__', http_excerpts: '*/*', note: '*' };
  expect(contentsOf(await readFindings(fileOf(row), NAMES, true))).toMatchObject([
    { title: '__a__', poc: '\\# \\_\\_a\\_\\_', http_excerpts: '*/*', extra_fields: { note: '*' } },
  ]);
});

test('escaped text shows as it was typed', () => {
  const parser = new MarkdownIt();
  const unit = fc.constantFrom(...'\\`*_-+=#>|~[]()!<:&;.1a \t\n', '    ', 'amp;', '<a@b.c>', '<http://a>', '---');
  const squeezed = (text) => text.replace(/\s/g, '');
  const property = fc.property(fc.string({ unit, maxLength: 12 }), (text) => {
    const blocks = parser.parse(plainAsMarkdown(text), {}).filter(({ type }) => !type.startsWith('paragraph'));
    const tokens = blocks.flatMap((block) => block.children ?? [block]);
    expect(tokens.filter(({ type }) => !/^(text|softbreak|hardbreak)$/.test(type))).toEqual([]);
    expect(squeezed(tokens.map(({ content }) => content).join(''))).toBe(squeezed(text));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

const DEFECT_DOJO = {
  cvssv3: '',
  cvssv4: 'CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N',
  cwe: '79',
  description: 'It echoes <p>this</p>. NEWLINE  NEWLINE **Twice**',
  false_p: 'True',
  severity: 'Info',
  steps_to_reproduce: '<p>Ask <em>twice</em></p>',
  title: 'Echo',
  url: 'https://example.com/advice',
  endpoints: 'https://a.example.com/?x=1,2; b.example.com; ...',
  vulnerability_ids: 'CVE-2099-0001; CVE-2099-0002',
};

test("DefectDojo's export keeps its line breaks, hosts, vector and ids, and says what DefectDojo left out", async () => {
  const result = await readFindings(fileOf(DEFECT_DOJO));
  expect(contentsOf(result)).toMatchObject([
    {
      description: 'It echoes <p>this</p>.\n\n**Twice**',
      poc: 'Ask *twice*',
      cvss_score: 9.3,
      affected_hosts: hosts('https://a.example.com/?x=1,2', 'b.example.com'),
      extra_fields: { cwe: 'CWE-79', cve: 'CVE-2099-0001; CVE-2099-0002', url: 'https://example.com/advice' },
    },
  ]);
  expect(result.warnings.slice(-2)).toEqual([
    'Rows that DefectDojo marks as false positives were imported like the others: 2.',
    'DefectDojo exported only the first endpoints of these rows: 2.',
  ]);
});

const GHOSTWRITER = { ...OURS, finding_type: 'Web', host_detection_techniques: '', network_detection_techniques: '' };

test.each([
  [
    '<p>A <strong>b</strong> &amp;lt; *c* &lt;script&gt;</p><ul><li>d</li></ul>',
    'A **b** \\&lt; \\*c\\* <script>\n\n-   d',
  ],
  ['<pre class="language-sh">ls *\n  ```</pre>', '````\nls *\n  ```\n````'],
  [
    '<table><tbody><tr><td><p>a|b</p></td><td></td></tr><tr><td>1</td><td>2</td></tr></tbody></table>',
    '| a\\|b |  |\n| --- | --- |\n| 1 | 2 |',
  ],
  ['<p><img src="1" alt="Login"></p>', '[Image not imported: Login]'],
  ['<p></p>', null],
  ['No <markup> here', 'No <markup> here'],
])("Ghostwriter's HTML becomes Markdown: %s", async (html, description) => {
  expect(contentsOf(await readTemplates(fileOf({ ...GHOSTWRITER, description: html })))).toMatchObject([
    { description },
  ]);
});

test("Ghostwriter's references become plain lines, and its own fields are kept however they are written", async () => {
  const references = '<ul><li><a href="https://a/_x_">https://a/_x_</a></li><li><a href="https://b">B</a></li></ul>';
  const [{ extra_fields }] = contentsOf(
    await readFindings(fileOf({ ...GHOSTWRITER, references, extra_fields: "{'a': 1}" })),
  );
  expect(citationsIn(extra_fields, 'reference')).toEqual(['https://a/_x_', 'B (https://b)']);
  expect(extra_fields.extra_fields).toBe("{'a': 1}");
});

test('HTML without end is an error of its row', async () => {
  const { errors } = await readFindings(fileOf({ ...GHOSTWRITER, description: `${'<b>'.repeat(5000)}</b>` }));
  expect(errors).toEqual([{ row: 2, error: expect.stringContaining('5,000 HTML tags') }]);
});

test('any other file keeps its text', async () => {
  const description = '<p>A NEWLINE b</p>';
  expect(contentsOf(await readFindings(fileOf({ ...OURS, description })))).toMatchObject([{ description }]);
});
