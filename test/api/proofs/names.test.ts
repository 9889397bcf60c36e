import { expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';

const assay = await instanceForFile();
const { admin, make, table } = assay;
const { uuid } = await make.finding(await make.project(), { categories: [1] });

const namesItems = async () => (await table.items()).filter(({ sk }) => sk === 'names');

async function namesSeen() {
  const answers = await Promise.all(Array.from({ length: 20 }, () => dataOf(admin.get(`/findings/${uuid}`))));
  return [...new Set(answers.map(({ categories, user }) => `${categories[0].name} by ${user.name}`))];
}

test('a new name shows at once, whichever copy of the names a request reads', async () => {
  await dataOf(admin.patch('/categories/1', { name: 'Injection' }));
  await dataOf(admin.patch('/users/1', { name: 'Renamed' }));

  expect(await namesSeen()).toEqual(['Injection by Renamed']);
  expect(new Set((await namesItems()).map(({ doc }) => doc)).size).toBe(1);
});

test('a table without the copies answers alike, and the sweep makes them', async () => {
  const [before, items] = [await namesSeen(), await namesItems()];
  for (const item of items.filter(({ pk }) => pk !== 'names')) await table.delete(item);

  expect(await namesSeen()).toEqual(before);
  await assay.sweep();
  expect((await namesItems()).map(({ pk, doc }) => [pk, doc])).toEqual(items.map(({ pk, doc }) => [pk, doc]));
  expect(items).toHaveLength(5);
});
