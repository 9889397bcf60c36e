import { expect, test } from '@jest/globals';
import { host, item, nessus } from '../functions/import/scanners/scans.ts';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';

const { admin, make } = await instanceForFile();

const [LOW, HIGH] = [1, 3];

const result = (plugin, level, name = 'a') =>
  host(name, item(plugin, `<plugin_output>Output ${plugin} at ${level}</plugin_output>`, level));

async function newProject() {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  return {
    read: () => dataOf(admin.get(`${list}?include=details`)),
    scan: (results, query = '') => dataOf(admin.upload(`${list}/import-scan${query}`, nessus(results))),
  };
}

test('a later scan lists its bad news until a refresh acts on it', async () => {
  const { read, scan } = await newProject();
  const first = await scan([1, 2, 3, 4].map((plugin) => result(plugin, LOW)));
  const [worse, fixed, deleted, spread] = first.imported_findings;
  await dataOf(admin.patch(`/findings/${fixed.uuid}`, { remediation_stage: 'completed' }));
  await dataOf(admin.delete(`/findings/${deleted.uuid}`));

  const later = [result(1, HIGH), result(2, LOW), result(3, HIGH), result(4, LOW, 'b')];
  const news = { escalated: [worse], found_again: [fixed], deleted: [deleted] };
  expect(await scan(later)).toMatchObject({ ...news, updated_findings: [spread], unchanged_count: 3 });

  const before = await read();
  const refreshed = { ...news, updated_findings: [worse, fixed], updated_count: 2 };
  expect(await scan(later, '?refresh=true&dry_run=true')).toMatchObject(refreshed);
  expect(await read()).toEqual(before);
  expect(await scan(later, '?refresh=true')).toMatchObject(refreshed);
  expect(await read()).toMatchObject([
    { risk: 'High', poc: expect.stringMatching(/Output 1 at 1.*Output 1 at 3/s) },
    { risk: 'Low', remediation_stage: null },
    { risk: 'Low' },
  ]);
  expect(await scan(later)).toMatchObject({ escalated: [], found_again: [], deleted: [deleted], updated_count: 0 });
});

test('of several refreshes at once, one adds the evidence and says so', async () => {
  const { read, scan } = await newProject();
  await scan([result(1, LOW)]);
  const results = await Promise.all([1, 2, 3].map(() => scan([result(1, HIGH)], '?refresh=true')));
  expect(results.map(({ escalated }) => escalated.length).sort()).toEqual([0, 0, 1]);
  expect((await read())[0].poc.match(/Output 1 at 3/g)).toHaveLength(1);
});
