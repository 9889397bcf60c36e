import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { PDF, PNG } from '../support/samples.ts';

const assay = await instanceForFile();
const { admin, anonymous, bucket, make } = assay;

const pathOf = (project, rest = '') => `/projects/${project.uuid}${rest}`;
const errorsOf = async (sent) => (await sent).body.errors;

describe('identity', () => {
  test('anyone reads the branding and no other setting, and a blank clears it', async () => {
    const identity = { firm_name: ' Lantern ', accent_color: '#17643A', paper: 'letter', language: 'DE' };
    const shown = { firm_name: 'Lantern', accent_color: '#17643a' };

    expect(await dataOf(admin.patch('/settings', identity))).toMatchObject({
      ...shown,
      paper: 'Letter',
      language: 'de',
    });
    const branding = await dataOf(anonymous.get('/branding'));
    expect(branding).toMatchObject({ ...shown, logo_url: null });
    expect(branding).not.toHaveProperty('paper');

    await dataOf(admin.patch('/settings', { firm_name: '', accent_color: null }));
    expect(await dataOf(anonymous.get('/branding'))).toMatchObject({ firm_name: null, accent_color: null });
  });

  test('every bad value is named', async () => {
    const bad = { firm_name: 'Two\nlines', accent_color: '#fff', paper: 'A5', language: 'xx' };
    expect(Object.keys(await errorsOf(admin.patch('/settings', bad)))).toEqual(Object.keys(bad));
  });

  test("mail is sent in the firm's name", async () => {
    await dataOf(admin.patch('/settings', { firm_name: 'Lantern' }));
    const { email } = await make.user('pentester');

    const [{ subject, text }] = assay.mailsTo(email);
    expect([subject, text.trim().split('\n').at(-1)]).toEqual(['Lantern: Your invitation to Assay', 'Lantern']);
  });

  test('a new logo replaces the old one and its file, and a refused one does not', async () => {
    const upload = (bytes) => admin.upload('/settings/logo', bytes, 'logo.png');
    const [second, vast] = [Buffer.concat([PNG, Buffer.from('again')]), Buffer.from(PNG)];
    vast.writeUInt32BE(8001, 16);
    const first = await dataOf(upload(PNG));
    const { logo_url } = await dataOf(upload(second));

    const refused = ['<svg/>', PNG.subarray(0, 10), vast, Buffer.concat([PNG], 1_000_001)];
    expect(await Promise.all(refused.map(async (bytes) => (await errorsOf(upload(bytes))).file[0]))).toEqual([
      'The logo must be a PNG or a JPEG.',
      'The picture is damaged.',
      'The logo must not be wider or higher than 8,000 pixels.',
      'The logo must not be larger than 1,000,000 bytes.',
    ]);
    expect(logo_url).not.toBe(first.logo_url);
    const served = await fetch(logo_url);
    expect([served.headers.get('content-type'), Buffer.from(await served.arrayBuffer())]).toEqual([
      'image/png',
      second,
    ]);
    expect(await bucket.keys('data/installation/logo')).toHaveLength(1);

    await dataOf(admin.delete('/settings/logo'));
    await dataOf(admin.delete('/settings/logo'));
    expect((await anonymous.get('/branding/logo')).status).toBe(404);
    expect(await bucket.keys('data/installation/logo')).toEqual([]);
  });
});

describe('a narrative', () => {
  test("starts as a copy of the firm's sections, and changes only where asked", async () => {
    const method = { title: 'Method', body: '  By hand.\r\n' };
    await dataOf(admin.patch('/settings', { report_sections: [method] }));
    const project = await make.project({ executive_summary: 'At first.', scope: { in_scope: ['a.test'] } });
    await dataOf(admin.patch('/settings', { report_sections: [] }));
    const path = pathOf(project, '/narrative');

    const sections = [{ ...method, position: 'before' }];
    expect(await dataOf(admin.put(path, { executive_summary: 'Then.' }))).toEqual({
      executive_summary: 'Then.',
      sections,
    });
    await dataOf(admin.put(path, { sections: [{ title: 'Tools', position: 'after' }] }));
    await dataOf(admin.patch(pathOf(project), { description: 'Aside.' }));

    expect(await dataOf(admin.get(path))).toEqual({
      executive_summary: 'Then.',
      sections: [{ title: 'Tools', body: null, position: 'after' }],
    });
    expect(await dataOf(admin.get(pathOf(project)))).toMatchObject({
      executive_summary: 'Then.',
      scope: project.scope,
    });
  });

  test("refuses a stale write, also after the project's own route changed the summary", async () => {
    const project = await make.project();
    const path = pathOf(project, '/narrative');
    const stale = { 'if-match': (await admin.get(path)).headers.get('etag') };
    await dataOf(admin.patch(pathOf(project), { executive_summary: 'Theirs.' }));

    expect((await admin.put(path, { executive_summary: 'Mine.' }, stale)).status).toBe(412);
  });

  test('holds 50 sections and 3,000,000 bytes, by whichever route they come', async () => {
    const project = await make.project();
    const path = pathOf(project, '/narrative');
    const large = (count) => Array(count).fill({ title: 'Long', body: 'x'.repeat(900_000) });
    const tooLarge = ['A narrative must not be larger than 3,000,000 bytes as JSON.'];

    expect(await errorsOf(admin.put(path, { sections: Array(51).fill({ title: 'Short' }) }))).toEqual({
      sections: ['The sections field must not have more than 50 items.'],
    });
    expect(await errorsOf(admin.put(path, { sections: large(4) }))).toEqual({ sections: tooLarge });
    expect(await errorsOf(admin.patch('/settings', { report_sections: large(4) }))).toEqual({
      report_sections: tooLarge,
    });
    await dataOf(admin.put(path, { sections: large(3) }));
    const summary = { executive_summary: 'x'.repeat(400_000) };
    expect(await errorsOf(admin.patch(pathOf(project), summary))).toEqual({ executive_summary: tooLarge });
    expect((await dataOf(admin.get(path))).sections).toMatchObject(large(3));
  });

  test('where review is required, shows a client its summary only while a report is published', async () => {
    const { project, client } = await make.engagement({ executive_summary: 'Grave.' });
    const summary = async () => (await dataOf(client.api.get(pathOf(project)))).executive_summary;
    expect(await summary()).toBe('Grave.');

    await dataOf(admin.patch(pathOf(project), { review_required: true }));
    const { id } = await dataOf(admin.upload(pathOf(project, '/reports/upload'), PDF, 'final.pdf'), 201);
    expect(await summary()).toBeNull();
    expect((await client.api.get('/projects')).text).not.toContain('Grave.');

    for (const published of [true, false]) {
      await dataOf(admin.patch(pathOf(project, `/reports/${id}`), { published }));
      expect(await summary()).toBe(published ? 'Grave.' : null);
    }
  });

  test('is followed up with copies of its pictures, which outlive the originals', async () => {
    const project = await make.project();
    const fields = { caption: 'The network' };
    const plan = await dataOf(admin.upload(pathOf(project, '/evidence'), PNG, 'plan.png', { fields }), 201);
    const sections = [{ title: 'Network', body: `![Plan](evidence:${plan.id})` }];
    await dataOf(admin.put(pathOf(project, '/narrative'), { executive_summary: 'Last year.', sections }));

    const next = await dataOf(admin.post(pathOf(project, '/follow-up'), { name: 'Next', findings: 'none' }), 201);
    await dataOf(admin.delete(pathOf(project, `/evidence/${plan.id}`)));

    const [copy] = await dataOf(admin.get(pathOf(next, '/evidence')));
    expect(copy).toMatchObject({ ...fields, sha256: plan.sha256 });
    expect(await dataOf(admin.get(pathOf(next, '/narrative')))).toMatchObject({
      executive_summary: null,
      sections: [{ body: `![Plan](evidence:${copy.id})` }],
    });
    expect((await admin.get(pathOf(next, `/evidence/${copy.id}`))).bytes).toEqual(PNG);
    expect((await admin.get(pathOf(project, `/evidence/${copy.id}`))).status).toBe(404);
  });
});
