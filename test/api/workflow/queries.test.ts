import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { expectRecountToAgree } from '../proofs/recount.ts';

const assay = await instanceForFile();
const { admin, aws, make, table } = assay;
const { project, company, client } = await make.engagement();
const path = `/projects/${project.uuid}`;

const rated = (level) => ({ impact: level, probability: level, status: 'done' });
const hosts = (...endpoints) => ({ affected_hosts: endpoints.map((endpoint) => ({ endpoint })) });
const FINDINGS = {
  bravo: {
    ...rated('high'),
    probability: 'medium',
    ...hosts('https://App.example.test:8443/login'),
    poc: 'Blind SQL injection',
    cvss_score: 8,
  },
  Alpha: { ...rated('critical'), ...hosts('app.example.test', '10.0.0.1'), remediation_stage: 'completed' },
  charlie: { ...rated('low'), due_date: '2020-01-01', extra_fields: { CVEs: 'CVE-2021-44228' }, cvss_score: 3 },
  draft: { ...rated('critical'), ...hosts('hidden.example.test'), status: 'draft', risks: 'Injection of SQL' },
};
for (const [title, fields] of Object.entries(FINDINGS)) await make.finding(project, { title, ...fields });

const titles = async (query, by = admin) =>
  (await dataOf(by.get(`${path}/findings?${query}`))).map(({ title }) => title);

test.each([
  ['q=injection+sql', ['bravo', 'draft']],
  ['q="sql injection"', ['bravo']],
  ['q=cve-2021-44228', ['charlie']],
  ['q=%232', ['Alpha']],
  ['host=APP.example.test', ['bravo', 'Alpha']],
  ['host=example.test', []],
  ['open=false', ['Alpha']],
  ['sort=title', ['Alpha', 'bravo', 'charlie', 'draft']],
  ['sort=-risk', ['Alpha', 'draft', 'bravo', 'charlie']],
  ['sort=cvss_score', ['charlie', 'bravo', 'Alpha', 'draft']],
  ['sort=-cvss_score&open=true&per_page=2&page=1', ['bravo', 'charlie']],
  ['updated_since=2100-01-01T00:00:00Z', []],
])('%s gives %j', async (query, expected) => {
  expect(await titles(query)).toEqual(expected);
});

test('the bin holds what was deleted, and a batch brings it back', async () => {
  const own = await make.project();
  const [{ uuid }] = await Promise.all([make.finding(own), make.finding(own)]);
  const bin = () => dataOf(admin.get(`/projects/${own.uuid}/findings?deleted=true`));
  await dataOf(admin.delete(`/findings/${uuid}`));

  expect(await bin()).toMatchObject([{ uuid }]);
  expect((await admin.post(`/findings/restore?ids=${uuid}`)).body.restored_count).toBe(1);
  expect(await bin()).toEqual([]);
});

test('hosts are listed worst first, and a client learns none from a draft', async () => {
  expect(await dataOf(client.api.get(`${path}/hosts`))).toEqual([
    { host: 'app.example.test', ports: [8443], findings_count: 2, open_count: 1, highest_risk: 'High' },
    { host: '10.0.0.1', ports: [], findings_count: 1, open_count: 0, highest_risk: null },
  ]);
  expect((await dataOf(admin.get(`${path}/hosts`)))[0].host).toBe('hidden.example.test');
});

describe('the dashboard', () => {
  const open = { critical: 0, high: 1, medium: 0, low: 1, informational: 0 };
  const numbers = { open, overdue: 1, accepted: 0, fixed: 1, mean_days_to_fix: 0 };

  async function dashboard() {
    const start = aws.calls.length;
    const data = await dataOf(client.api.get('/dashboard'));
    return {
      ...data,
      readsFindings: aws.calls.slice(start).some(({ input }) => /\/shelf\//.test(JSON.stringify(input))),
    };
  }

  test('counts what is released without reading a finding', async () => {
    expect(await dashboard()).toEqual({
      totals: numbers,
      clients: [{ id: company.id, name: company.company_name, ...numbers }],
      readsFindings: false,
    });
  });

  test('counts the due dates once where a tally of the first format lacks them', async () => {
    const tally = (await table.items()).find(({ sk }) => sk === `${project.uuid.slice(0, 13)}/tally`);
    await table.put(
      Object.fromEntries(Object.entries(tally).filter(([cell]) => !/^(due\/|d\/|r\/|details-)/.test(cell))),
    );

    expect(await dashboard()).toMatchObject({ totals: numbers, readsFindings: true });
    expect(await dashboard()).toMatchObject({ totals: numbers, readsFindings: false });
    await expectRecountToAgree(assay);
  });

  test('has a list for each of its numbers, with or without paging', async () => {
    const own = await make.project({ client_id: (await make.company()).id });
    const kinds = { Open: {}, Draft: { status: 'draft' }, Accepted: {}, Both: { remediation_stage: 'completed' } };
    for (const [title, fields] of Object.entries(kinds)) {
      const { uuid } = await make.finding(own, { title, status: 'done', ...fields });
      if (title === 'Accepted' || title === 'Both')
        await dataOf(admin.put(`/findings/${uuid}/acceptance`, { reason: 'Old' }));
    }
    const lists = {
      'open=true&released=true': ['Open'],
      'released=false': ['Draft'],
      'accepted=true': ['Accepted'],
      'accepted=false&open=false': ['Both'],
      'accepted=true&open=true': [],
    };
    for (const [query, titles] of Object.entries(lists)) {
      for (const paging of ['', '&per_page=10']) {
        const { data, total } = (await admin.get(`/findings?project_id=${own.id}&${query}${paging}`)).body;
        expect([query, data.map(({ title }) => title), total]).toEqual([query, titles, titles.length]);
      }
    }
  });

  test('is right after an import with more due dates than one write holds', async () => {
    const own = await make.project({ client_id: (await make.company()).id });
    const rows = Array.from({ length: 400 }, (_, row) => `Row,low,low,done,${1900 + row}-01-01\n`);
    const file = `title,impact,probability,status,due_date\n${rows.join('')}`;
    await dataOf(admin.upload(`/projects/${own.uuid}/findings/import-csv`, file));

    const { totals } = await dataOf(admin.get(`/dashboard?client_id=${own.client.id}`));

    const listed = await admin.get(`/projects/${own.uuid}/findings?overdue=true`);
    expect(totals.overdue).toBe(listed.body.total);
    expect(totals.overdue).toBeGreaterThan(100);
  });
});
