import { expect, test } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import { EVENT_TYPES } from '../../../shared/domain/events/catalogue.ts';
import { STAFF_ONLY_NAMES } from '../../../shared/domain/staff-only.ts';
import { dataOf, unique } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { faultsOfEvent } from '../../support/openapi-check.ts';
import { receiverForFile } from '../../support/receiver.ts';
import { findingsCsv, PDF, person, sarif } from '../../support/samples.ts';
import { settle } from './settle.ts';

// The rights matrix of events: every type, for every kind of owner, about what is shared and what is not.

const assay = await instanceForFile({ readsStream: true });
const { admin, make } = assay;
const { listen } = await receiverForFile();
const [home, abroad] = await Promise.all([make.engagement(), make.engagement()]);
const PRIVATE = unique('private');

const [teamMate, leaver, formerClient, { id: limitedId }] = await Promise.all([
  make.user('pentester'),
  make.user('admin'),
  make.user('client', home.company),
  dataOf(abroad.manager.api.post(`/clients/${home.company.id}/users/invite`, person()), 201),
]);
await dataOf(admin.put(`/teams/${home.team.id}/members/${teamMate.id}`, {}));

const OWNERS = {
  admin,
  manager: home.manager.api,
  pentester: home.pentester.api,
  client: home.client.api,
  'pentester of the team who is not on the project': teamMate.api,
  "another team's manager": abroad.manager.api,
  "another project's pentester": abroad.pentester.api,
  "another company's client": abroad.client.api,
  "client who sees only another team's work": await make.key({ id: limitedId }),
  'removed admin': leaver.api,
  'removed client': formerClient.api,
};
const hooks = Object.fromEntries(
  await Promise.all(Object.entries(OWNERS).map(async ([owner, api]) => [owner, await listen(api)])),
);
await dataOf(admin.delete(`/users/${leaver.id}`));
await dataOf(admin.delete(`/clients/${home.company.id}/users/${formerClient.id}`));

const created = (path: string, body = {}, by = admin) => dataOf(by.post(path, body), 201);

async function newProject(fields = {}) {
  const project = await make.project({ client_id: home.company.id, team_id: home.team.id, ...fields });
  await dataOf(admin.put(`/projects/${project.uuid}/members/${home.pentester.id}`));
  return project;
}

async function commentAndRetest(path: string) {
  await created(`${path}/comments`, { body: PRIVATE, internal: false });
  const { id } = await created(`${path}/retests`, { note: PRIVATE });
  await dataOf(admin.patch(`${path}/retests/${id}`, { verdict: 'not_fixed', note: PRIVATE }));
}

async function review(path: string, action: string) {
  await dataOf(home.pentester.api.post(`${path}/review`, { action: 'request' }));
  await dataOf(admin.post(`${path}/review`, { action, note: PRIVATE }));
}

/** Gives an event of every type. */
async function wholeLife(fields = {}) {
  const project = await newProject(fields);
  const [here, { uuid }] = [
    `/projects/${project.uuid}`,
    await make.finding(project, { title: PRIVATE, status: 'done' }),
  ];
  const path = `/findings/${uuid}`;
  await dataOf(admin.patch(here, { name: unique('renamed') }));
  await commentAndRetest(path);
  for (const action of ['request_changes', 'approve']) await review(path, action);
  await dataOf(admin.put(`${path}/acceptance`, { reason: PRIVATE }));
  await dataOf(admin.patch(path, { impact: 'critical', probability: 'critical', internal_notes: PRIVATE }));
  await dataOf(admin.upload(`${here}/findings/import-csv`, findingsCsv(1)));
  const report = await dataOf(admin.upload(`${here}/reports/upload`, PDF, 'final.pdf'), 201);
  await dataOf(admin.patch(`${here}/reports/${report.id}`, { published: true }));
  await dataOf(admin.delete(path));
  await dataOf(admin.post(`${path}/restore`));
  await dataOf(admin.delete(here));
  return project;
}

const about = (owner: string, { uuid }) =>
  hooks[owner].events().filter(({ data }) => [data.project.uuid, data.finding?.uuid].includes(uuid));
const typesAbout = (owner: string, subject) =>
  about(owner, subject)
    .map(({ type }) => type)
    .sort();
const kindsAbout = (owner: string, subject) => [...new Set(typesAbout(owner, subject))];

const [shared, hidden] = await Promise.all([wholeLife(), wholeLife({ client_visible: false })]);
const project = await newProject();
await settle();

const ALL = EVENT_TYPES.toSorted();
const FOR_CLIENTS = [
  'comment.created',
  'finding.created',
  'finding.deleted',
  'finding.released',
  'finding.restored',
  'finding.updated',
  'project.created',
  'project.deleted',
  'project.updated',
  'report.published',
  'retest.answered',
  'retest.requested',
  'risk.accepted',
  'risk.reopened',
];
/** Whether a pentester hears that a project was made depends on how soon they were assigned to it. */
const sinceAssigned = (types: string[]) => types.filter((type) => type !== 'project.created');
const HEARD = { admin: [ALL, ALL], manager: [ALL, ALL], pentester: [ALL, ALL], client: [FOR_CLIENTS, []] };

test.each(Object.keys(OWNERS))('of a shared and a hidden project, the %s hears exactly their share', (owner) => {
  const counted = owner === 'pentester' ? sinceAssigned : (types) => types;
  const heard = [shared, hidden].map((subject) => counted(kindsAbout(owner, subject)));
  expect(heard).toEqual((HEARD[owner] ?? [[], []]).map(counted));
});

test('every event is signed, holds no text, and is as openapi.json says', () => {
  for (const { requests, secret } of Object.values(hooks)) {
    for (const { body, headers } of requests) {
      expect(faultsOfEvent(new Webhook(secret).verify(body, headers))).toEqual([]);
      expect(body).not.toContain(PRIVATE);
    }
  }
});

test('a client hears nothing of a draft', async () => {
  const draft = await make.finding(project);
  const path = `/findings/${draft.uuid}`;
  await commentAndRetest(path);
  await review(path, 'request_changes');
  await dataOf(admin.delete(path));
  await dataOf(admin.post(`/findings/restore?ids=${draft.uuid}`));
  await dataOf(admin.delete(`${path}?purge=true`));
  await settle();

  expect(typesAbout('manager', draft).filter((type) => /deleted|restored/.test(type))).toHaveLength(3);
  expect(typesAbout('client', draft)).toEqual([]);
});

test('a client hears nothing of staff-only fields, reviews or internal comments', async () => {
  const finding = await make.finding(project, { status: 'done' });
  const path = `/findings/${finding.uuid}`;
  await dataOf(admin.patch(path, { internal_notes: PRIVATE }));
  await dataOf(admin.patch(`/findings?ids=${finding.uuid}`, { assignee_id: home.pentester.id }));
  await created(`${path}/comments`, { body: PRIVATE, internal: true });
  await review(path, 'approve');
  await dataOf(admin.upload(`${path}/evidence`, 'Ends the approval', 'notes.txt'), 201);
  await dataOf(admin.patch(path, { internal_notes: null, assignee_id: null, poc: PRIVATE }));
  await settle();

  const changesFor = (owner) => about(owner, finding).flatMap(({ data }) => (data.changed ? [data.changed] : []));
  expect(changesFor('manager')).toHaveLength(6);
  expect(changesFor('manager')).toContainEqual(['poc', 'assignee_id', 'internal_notes']);
  expect(changesFor('client')).toEqual([['poc']]);
  expect(typesAbout('client', finding)).toEqual(['finding.created', 'finding.released', 'finding.updated']);
});

test('to a client, a return to draft is a deletion of the finding as it was', async () => {
  const finding = await make.finding(project, { status: 'done' });
  await dataOf(admin.put(`/findings/${finding.uuid}/acceptance`, { reason: PRIVATE }));
  await dataOf(
    admin.patch(`/findings/${finding.uuid}`, { status: 'draft', impact: 'critical', probability: 'critical' }),
  );
  await settle();

  expect(typesAbout('client', finding)).toEqual([
    'finding.created',
    'finding.deleted',
    'finding.released',
    'finding.updated',
    'risk.accepted',
  ]);
  expect(about('client', finding).map(({ data }) => data.finding.risk)).toEqual(Array(5).fill(finding.risk));
  expect(typesAbout('manager', finding)).toContain('risk.reopened');
});

test('merges, references and follow-ups tell a client only of what is released', async () => {
  const own = await newProject();
  const [kept, gone] = [
    await make.finding(own, { status: 'done' }),
    await make.finding(own, { status: 'done', poc: PRIVATE, internal_notes: PRIVATE }),
  ];
  const drafts = [await make.finding(own), await make.finding(own)];
  await dataOf(admin.post(`/findings/${kept.uuid}/merge`, { uuids: [gone.uuid] }));
  await dataOf(admin.post(`/findings/${drafts[0].uuid}/merge`, { uuids: [drafts[1].uuid] }));
  await dataOf(admin.post(`/projects/${own.uuid}/findings/references`, { prefix: 'WEB' }));
  const next = await created(`/projects/${own.uuid}/follow-up`, { name: 'Next' });
  await settle();

  const changed = about('client', kept).flatMap(({ data }) => data.changed ?? []);
  expect(changed.sort()).toEqual(['poc', 'reference']);
  expect(typesAbout('client', gone)).toContain('finding.deleted');
  expect(typesAbout('manager', drafts[1])).toEqual(['finding.created', 'finding.deleted']);
  expect(drafts.flatMap((draft) => typesAbout('client', draft))).toEqual([]);
  expect(['manager', 'client'].map((owner) => typesAbout(owner, next))).toEqual([
    ['project.created'],
    ['project.created'],
  ]);
});

test('a scan that raises an accepted risk says so, and gives no other event of the finding', async () => {
  const own = await newProject();
  const scan = (level: string) => {
    const file = JSON.parse(sarif(['rule', 'app.js']));
    file.runs[0].results[0].level = level;
    return dataOf(
      admin.upload(`/projects/${own.uuid}/findings/import-scan?refresh=true`, JSON.stringify(file), 'a.sarif'),
    );
  };
  const [finding] = (await scan('note')).imported_findings;
  await dataOf(admin.patch(`/findings/${finding.uuid}`, { status: 'done' }));
  await dataOf(admin.put(`/findings/${finding.uuid}/acceptance`, { reason: PRIVATE }));
  await scan('error');
  await settle();

  const types = ['finding.released', 'finding.updated', 'finding.updated', 'risk.accepted', 'risk.reopened'];
  expect(typesAbout('client', finding)).toEqual(types);
});

test("a change of testers is not a client's to hear, and no event of theirs has named a staff-only field", () => {
  expect(about('manager', project).filter(({ type }) => type === 'project.updated')).toHaveLength(1);
  expect(typesAbout('client', project)).not.toContain('project.updated');
  const changed = hooks.client.events().flatMap(({ data }) => data.changed ?? []);
  expect(STAFF_ONLY_NAMES.filter((name) => changed.includes(name))).toEqual([]);
});
