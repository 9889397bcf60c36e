import { expect, test } from '@jest/globals';
import { RULE_OWNERS, TEMPLATE } from '../../shared/store/kinds.ts';
import { recount } from '../../shared/store/maintenance/recount.ts';
import { host, item, nessus } from '../functions/import/scanners/scans.ts';
import { asOperatorOf } from '../lib/cli/command-process.ts';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { FINDING } from '../support/samples.ts';

const assay = await instanceForFile();
const { admin, make } = assay;
const pentester = (await make.user('pentester')).api;

const TEMPLATES = '/templates/vulnerabilities';
const HEADER = 'title,impact,probability,scanner_rules\n';

const templateFor = (plugins, fields = {}) =>
  make.template({ ...fields, scanner_rules: plugins.map((plugin) => `nessus:${plugin}`) });
const claim = (scanner_rules, api = admin) => api.post(TEMPLATES, { ...FINDING, scanner_rules });
const rulesOf = async ({ id }) => (await dataOf(admin.get(`${TEMPLATES}/${id}`))).scanner_rules;
const result = (plugin, name = 'a') =>
  host(name, item(plugin, `<plugin_output>Output ${plugin}</plugin_output><cve>CVE-2099-0${plugin}</cve>`, 3));

async function newProject() {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  return {
    read: () => dataOf(admin.get(`${list}?include=details`)),
    scan: (results, query = '') => dataOf(admin.upload(`${list}/import-scan${query}`, nessus(results))),
  };
}

test("a template's rules make one finding in the firm's words, which outlives the template", async () => {
  const words = { description: 'Our words', poc: 'Our steps', impact: 'low', probability: 'low' };
  const template = await make.template({ ...words, scanner_rules: ['NESSUS: 101', 'nessus:102'] });
  const { read, scan } = await newProject();
  const file = [result(101), result(102, 'b'), result(103)];
  expect(await scan(file)).toMatchObject({ created_count: 2 });
  expect((await read())[0]).toMatchObject({
    ...words,
    title: template.title,
    template_id: template.id,
    poc: expect.stringMatching(/^Our steps\n\n\*\*Rule\*\*.*Output 101.*Output 102/s),
    affected_hosts: [{ endpoint: 'a' }, { endpoint: 'b' }],
    extra_fields: { scanner: 'Nessus', cve: ['CVE-2099-0101', 'CVE-2099-0102'] },
  });

  const noNews = { created_count: 0, updated_count: 0, escalated: [], absent: [], warnings: [] };
  expect(await scan(file, '?refresh=true')).toMatchObject(noNews);
  await dataOf(admin.delete(`${TEMPLATES}/${template.id}`));
  expect(await scan(file.slice(1))).toMatchObject(noNews);
});

test("another of a template's rules joins its finding, and a refresh adds its evidence", async () => {
  await templateFor([201, 202]);
  const { read, scan } = await newProject();
  await scan([result(201)]);
  expect(await scan([result(202, 'b')])).toMatchObject({
    created_count: 0,
    updated_count: 1,
    absent: [],
    warnings: [expect.stringContaining('refresh')],
  });
  expect((await read())[0].poc).not.toContain('Output 202');

  expect(await scan([result(202, 'b')], '?refresh=true')).toMatchObject({ updated_count: 1, warnings: [] });
  expect(await read()).toMatchObject([{ poc: expect.stringMatching(/Output 201.*Output 202/s) }]);
  expect(await scan([result(202, 'b')])).toMatchObject({ updated_count: 0, warnings: [] });
});

test('of several templates that claim a rule at once, one has it until it lets go', async () => {
  const importing = admin.upload(`${TEMPLATES}/import-csv`, `${HEADER}Imported,low,low,nessus:301\n`);
  const answers = await Promise.all(['nessus:301', 'Nessus:301', 'NESSUS:301'].map((rule) => claim([rule])));
  await dataOf(importing);
  const owners = (await dataOf(admin.get(TEMPLATES))).filter(({ scanner_rules }) => /:301/.test(scanner_rules));
  expect(owners).toHaveLength(1);
  expect(answers.findLast(({ status }) => status !== 201).body.errors).toEqual({
    scanner_rules: [expect.stringContaining(`template ${owners[0].id}, "${owners[0].title}"`)],
  });

  await dataOf(admin.patch(`${TEMPLATES}/${owners[0].id}`, { scanner_rules: null }));
  await dataOf(claim(['nessus:301']), 201);
});

test('a pentester may create a template but give it no rules, by hand or by import', async () => {
  expect(Object.keys((await claim(['nessus:401'], pentester)).body.errors)).toEqual(['scanner_rules']);
  await dataOf(claim([], pentester), 201);
  const imported = await dataOf(pentester.upload(`${TEMPLATES}/import-csv`, `${HEADER}Theirs,low,low,nessus:401\n`));
  expect(imported.warnings).toEqual([expect.stringMatching(/only managers.*nessus:401/)]);
  expect(await rulesOf(imported.imported_templates[0])).toEqual([]);
});

test('a rule needs its scanner', async () => {
  expect((await claim(['42873'])).body.errors).toEqual({ 'scanner_rules.0': [expect.stringContaining('a colon')] });
});

test('an import drops just the rules that are taken, and an export brings the rest back', async () => {
  const odd = 'Burp Suite:134217728:Weak cipher, mode: CBC';
  const exported = await make.template({ title: 'Exported', scanner_rules: [odd, 'nessus:501'] });
  const file = (await admin.get(`${TEMPLATES}/export?search=Exported`)).bytes;
  await dataOf(admin.delete(`${TEMPLATES}/${exported.id}`));
  expect(await rulesOf((await dataOf(admin.upload(`${TEMPLATES}/import-csv`, file))).imported_templates[0])).toEqual([
    odd,
    'nessus:501',
  ]);

  const rows = 'A,low,low,"nessus:501, nessus:502"\nB,low,low,"nessus:502\nnessus:503"\n';
  const { imported_templates, warnings } = await dataOf(admin.upload(`${TEMPLATES}/import-csv`, HEADER + rows));
  expect(await Promise.all(imported_templates.map(rulesOf))).toEqual([['nessus:502'], ['nessus:503']]);
  expect(warnings).toEqual([expect.stringContaining('nessus:501 (row 2), nessus:502 (row 3)')]);
});

test('check finds rules that are lost or listed twice, and repairs both', async () => {
  await asOperatorOf(assay);
  const [first, second] = [await templateFor([601]), await templateFor([602])];
  expect((await recount()).drift).toEqual([]);

  const { pk, sk } = TEMPLATE.at(second.id);
  const stored = (await assay.table.items()).find((one) => one.pk === pk && one.sk === sk);
  await assay.table.put({ ...stored, doc: stored.doc.replace('"nessus:602"', '"nessus:601","nessus:602"') });
  await assay.table.delete(RULE_OWNERS.at());

  const repaired = { kind: 'scanner-rule', repaired: true };
  expect((await recount({ repair: true })).drift).toMatchObject([repaired, repaired]);
  expect([await rulesOf(first), await rulesOf(second)]).toEqual([['nessus:601'], ['nessus:602']]);
  expect([(await claim(['nessus:602'])).status, (await recount()).drift]).toEqual([422, []]);
});
