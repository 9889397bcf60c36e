import { describe, expect, test } from '@jest/globals';
import { renderReport } from '../../../functions/render/render-report.ts';
import { squeezed, textIn } from './read-report.ts';
import { aFile, aScreenshot, aSource, showcase } from './sample-report.ts';

const missingFrom = (text: string, phrases: string[]) => phrases.filter((phrase) => !text.includes(squeezed(phrase)));

describe.each(['docx', 'pdf'] as const)('a %s report', (format) => {
  test('holds the cover, summary, scope, chart and table, then every part of each finding, in order', async () => {
    const inOrder = [
      'Web shop penetration test',
      'Example Retail Ltd',
      '2 March 2026 to 13 March 2026',
      'one critical exception',
      'Critical 1 High 0 Medium 1 Low 1 Informational 0',
      'Testers Lead Tester',
      'In scope',
      'https://shop.example.com',
      '1 SQL injection in the order search Critical 8.8 Being fixed',
      'Impact Critical Medium Medium High Critical (1) Critical',
      '#1 SQL injection in the order search',
      'CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H',
      'https://shop.example.com/orders/search 443 tcp',
      'every order in the shop',
      'Host: shop.example.com',
      'as a bound parameter',
      "Figure 1.1: Other customers' orders in the results",
      '#2 Session cookies',
      'Ελληνικά, Русский, Tiếng Việt',
      'This image cannot be shown: it is damaged. Figure 2.1: cut-short.png',
      '#3 The server names its version',
    ];
    let rest = await textIn(format, showcase());
    for (const phrase of inOrder.map(squeezed)) {
      expect(rest).toContain(phrase);
      rest = rest.slice(rest.indexOf(phrase) + phrase.length);
    }
  });

  test('shows markup, template syntax and unprintable characters as text, wherever they were typed', async () => {
    const typed = (place: string) =>
      `${place} </w:t><b>& {{client.id}} #panic() $' ) Tj \u0000\u001b\ud800\ufdd00\ufdd1\u202e`;
    const shown = (place: string) =>
      `${place} </w:t><b>& {{client.id}} #panic() $' ) Tj <U+0000><U+001B><U+D800><U+FDD0>0<U+FDD1><U+202E>`;
    const fields = ['title', 'description', 'poc', 'risks', 'remediation', 'http_excerpts', 'cvss'];
    const finding = {
      ...Object.fromEntries(fields.map((field) => [field, typed(field)])),
      category_names: [typed('category')],
      extra_fields: { references: [typed('reference')], cve: typed('cve') },
      affected_hosts: [{ endpoint: typed('host'), port: 0, protocol: null, description: typed('note') }],
      evidence: [aFile(new Uint8Array(0), { filename: typed('file') })],
    };
    const source = aSource([finding], {
      name: typed('project'),
      scope: { in_scope: [typed('scope')], out_of_scope: [] },
    });
    const places = [...fields, 'category', 'reference', 'cve', 'host', 'note', 'file', 'project', 'scope'];

    expect(missingFrom(await textIn(format, source), places.map(shown))).toEqual([]);
  });

  test('marks drafts, and leaves out extra fields other than identifiers and references', async () => {
    const source = aSource([{ status: 'draft', extra_fields: { cwe: ['CWE-521', 7], hours_billed: 'twelve' } }]);
    const text = await textIn(format, { ...source, options: { ...source.options, include_drafts: true } });

    expect(missingFrom(text, ['Draft: this report', 'Weak password policy (Draft)', 'CWE: CWE-521'])).toEqual([]);
    expect(text).not.toContain('twelve');
  });

  test('of a bare project says that it has no findings, and has no empty labels', async () => {
    const bare = aSource([], { start_date: null, end_date: null, scope: { in_scope: [], out_of_scope: [] } });
    const text = await textIn(format, { ...bare, client: null });

    expect(missingFrom(text, ['There are no findings to report.', 'No targets are listed.'])).toEqual([]);
    expect(text).not.toMatch(/Preparedfor|Testingperiod|Draft|\{\{/);
  });

  test('numbers figures within their finding or the narrative, and reads only the pictures that it shows', async () => {
    const picture = (id, fields) => aFile(aScreenshot(20 + id, 10), { id, filename: `${id}.png`, ...fields });
    const unread = picture(9, { read: () => Promise.reject(new Error('It was read.')) });
    const finding = {
      reference: 'WEB-1',
      poc: '![At {{client.name}}](evidence:2)\n\n![Theirs](evidence:8)',
      evidence: [picture(1), picture(2), picture(3, { is_image: false, filename: 'a.pcap', caption: 'Traffic' })],
    };
    const sections = [{ title: 'Method', body: '![](evidence:8)', position: 'after' as const }];
    const text = await textIn(format, aSource([finding], { sections, evidence: [picture(8), unread] }));
    const shown = [
      'Figure WEB-1.1: At Example Retail Ltd This picture is missing. Theirs',
      'Figure WEB-1.2: 1.png',
      'a.pcap: Traffic',
      'Figure 1: 8.png',
    ];

    expect(missingFrom(text, shown)).toEqual([]);
  });

  test('of each kind holds its own parts and no others', async () => {
    const user = { id: 7, name: 'Their Officer' };
    const acceptance = {
      reason: 'Retired soon.',
      expires_on: '2026-09-01',
      user,
      created_at: '2026-03-15T08:00:00.000Z',
    };
    const retests = [{ date: '2026-03-14', verdict: 'partial' as const, note: 'Half gone.', tester: 'Second Tester' }];
    const findings = [
      { description: 'The long story.', retests, remediation_stage: 'partial' as const },
      { acceptance },
    ];
    const project = { executive_summary: 'Much is well.' };
    const parts = {
      title: 'Weak password policy',
      summary: 'Much is well.',
      scope: 'shop.example.com',
      text: 'The long story.',
      retest: 'Partly fixed · 14 March 2026 · Second Tester Half gone.',
      acceptance: 'Their Officer Accepted on: 15 March 2026 Expires: 1 September 2026 Retired soon.',
      standings: 'Total 2 0 1 0 1',
      counts: 'Total 2 0 1 1',
    };
    const partsIn = async (kind) => {
      const text = await textIn(format, aSource(findings, project, { kind }));
      return Object.keys(parts).filter((name) => text.includes(squeezed(parts[name])));
    };

    expect(await partsIn('full')).toEqual(['title', 'summary', 'scope', 'text', 'retest', 'acceptance']);
    expect(await partsIn('summary')).toEqual(['title', 'summary', 'scope']);
    expect(await partsIn('retest')).toEqual(['title', 'retest', 'acceptance', 'standings']);
    expect(await partsIn('attestation')).toEqual(['counts']);
  });

  test('of attestation tells the fixes that a retest confirmed from those that were only claimed', async () => {
    const remediation_stage = 'completed' as const;
    const retests = [{ date: '2026-03-14', verdict: 'fixed' as const, note: null, tester: null }];
    const source = aSource(
      [{ remediation_stage, retests }, { remediation_stage }, { retests }],
      {},
      { kind: 'attestation' },
    );

    expect(await textIn(format, source)).toContain(squeezed('a retest has confirmed: 1 of 2.'));
  });

  test.each([
    ['de', 'Zusammenfassung', '16. März 2026', 'Nicht begonnen'],
    ['fr', 'Synthèse', '16 mars 2026', 'Non commencé'],
    ['es', 'Resumen ejecutivo', '16 de marzo de 2026', 'Sin iniciar'],
    ['pt', 'Resumo executivo', '16 de março de 2026', 'Não iniciado'],
  ] as const)('in %s has its headings, dates and stages in that language', async (language, ...phrases) => {
    const text = await textIn(format, aSource([{}], {}, { language }));

    expect(missingFrom(text, phrases)).toEqual([]);
    expect(text).not.toMatch(/Finding|March|Notstarted|Probability/);
  });

  test('of more lines than can be set is refused, and the limit named', async () => {
    const source = aSource(Array(3).fill({ http_excerpts: 'a\n'.repeat(400_000) }));

    await expect(renderReport(source, { format })).rejects.toMatchObject({
      kind: 'invalid',
      errors: { project: [expect.stringContaining('1,000,000 lines')] },
    });
  });
});
