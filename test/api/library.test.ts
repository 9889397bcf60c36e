import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { ASYNC, resultOf } from '../support/jobs.ts';

const { admin, make } = await instanceForFile();

const TEMPLATES = '/templates/vulnerabilities';
const example = (name) => readFileSync(new URL(`../../examples/${name}.csv`, import.meta.url));

test('the example templates import without a warning, export, and import again to the same content', async () => {
  const first = await dataOf(admin.upload(`${TEMPLATES}/import-csv`, example('templates')));
  expect(first).toMatchObject({ error_count: 0, warnings: [] });
  const second = await dataOf(admin.upload(`${TEMPLATES}/import-csv`, (await admin.get(`${TEMPLATES}/export`)).bytes));

  const contents = (await dataOf(admin.get(TEMPLATES))).map(({ id, created_at, updated_at, ...content }) => content);
  expect([contents.length, second.success_count]).toEqual([2 * first.success_count, first.success_count]);
  expect(contents.filter((_, index) => index % 2 === 0)).toEqual(contents.filter((_, index) => index % 2 === 1));
});

test('the example findings import without a warning', async () => {
  const result = await dataOf(
    admin.upload(`/projects/${(await make.project()).uuid}/findings/import-csv`, example('findings')),
  );
  expect(result).toMatchObject({ error_count: 0, warnings: [] });
  expect(result.success_count).toBeGreaterThan(0);
});

test('a template is edited, filtered and deleted, and shows the present names of its lists', async () => {
  const category = await dataOf(admin.post('/categories', { name: 'Before' }), 201);
  const type = await dataOf(admin.post('/project-types', { name: 'Before' }), 201);
  const template = await make.template({ categories: [category.id] });
  const path = `${TEMPLATES}/${template.id}`;
  await dataOf(admin.patch(path, { project_types: [type.id], cvss: 'AV:N/AC:L/Au:N/C:P/I:P/A:P' }));
  for (const entry of [`/categories/${category.id}`, `/project-types/${type.id}`])
    await dataOf(admin.patch(entry, { name: 'After' }));

  expect(await dataOf(admin.get(`${TEMPLATES}?category_id=${category.id}&impact=high`))).toMatchObject([
    { id: template.id, cvss_score: 7.5, categories: [{ name: 'After' }], project_types: [{ name: 'After' }] },
  ]);
  await dataOf(admin.delete(path));
  expect((await admin.get(path)).body.message).toBe('Template not found.');
});

test('entries added to a reference list at once get ids of their own', async () => {
  const before = await dataOf(admin.get('/industries'));
  const added = await Promise.all(['A', 'B', 'C'].map((name) => dataOf(admin.post('/industries', { name }), 201)));
  expect(await dataOf(admin.get('/industries'))).toEqual([...before, ...added.sort((a, b) => a.id - b.id)]);
});

test('the field mappings describe the columns of their own import', async () => {
  const columnsAt = async (path) => Object.keys((await dataOf(admin.get(path))).field_mapping);
  expect(await columnsAt('/csv/field-mapping')).toEqual(
    expect.arrayContaining(['title', 'affected_hosts', 'due_date']),
  );
  expect(await columnsAt(`${TEMPLATES}/csv/field-mapping`)).toEqual(expect.arrayContaining(['title', 'project_types']));
});

test('findings and templates go out as workbooks, also by a job, and import back', async () => {
  const project = await make.project();
  const texts = { title: '=SUM(1,2)', description: "'+1\r\nGröße 🔒", poc: '007', cvss_score: 7.5 };
  await Promise.all([make.finding(project, texts), make.template(texts)]);

  for (const list of [`/projects/${project.uuid}/findings`, TEMPLATES]) {
    const exported = `${list}/export?format=xlsx&search=SUM(1`;
    const result = await resultOf(admin, admin.get(exported, ASYNC));
    const byJob = Buffer.from(await (await fetch(result.body.data.url)).arrayBuffer());
    for (const bytes of [(await admin.get(exported)).bytes, byJob]) {
      expect(await dataOf(admin.upload(`${list}/import-csv`, bytes, 'export.xlsx'))).toMatchObject({
        success_count: 1,
      });
    }
    expect(await dataOf(admin.get(`${list}?search=SUM(1&include=details`))).toMatchObject([texts, texts, texts]);
  }
});

test("another tool's library is read in the firm's language", async () => {
  await dataOf(admin.patch('/settings', { language: 'de' }));
  const library = '- details: [{ locale: en, title: Old server }, { locale: de-DE, title: Alter Server }]';
  const { imported_templates } = await dataOf(admin.upload(`${TEMPLATES}/import`, library, 'library.yml'));
  expect(imported_templates).toMatchObject([{ title: 'Alter Server' }]);
});
