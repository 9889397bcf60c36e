import { expect } from '@jest/globals';
import { riskOf } from '../../../shared/domain/levels.ts';
import { FORMAT } from '../../../shared/store/schema.ts';
import type { TestInstance } from '../../support/instance.ts';

// Works out again, from the raw table and with none of the store's code, all that is stored twice.

const isLive = ({ deleted_at = null }) => deleted_at === null;

const nonZero = (counters) => Object.fromEntries(Object.entries(counters).filter(([, count]) => count !== 0));

const countsIn = ({ pk, sk, format, ...counters } = {}) => nonZero(counters);

function countOf(names: string[]) {
  const counts = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

async function readTable({ table, bucket }: TestInstance) {
  const items = await table.items();
  const docs = new Map();
  for (const item of items) {
    const json = item.object ? (await bucket.get(item.object)).bytes.toString() : item.doc;
    if (json) docs.set(item, JSON.parse(json));
  }
  const byKey = new Map(items.map((item) => [`${item.pk} ${item.sk}`, item]));
  const where = (pk: RegExp, sk = /^/) => items.filter((item) => pk.test(item.pk) && sk.test(item.sk));
  return {
    items,
    where,
    at: (pk: string, sk: string) => byKey.get(`${pk} ${sk}`),
    docAt: (pk: string, sk: string) => docs.get(byKey.get(`${pk} ${sk}`)),
    docsWhere: (pk: RegExp, sk?: RegExp) => where(pk, sk).map((item) => docs.get(item)),
  };
}

function cellsOf({ status, remediation_stage: stage, acceptance, due_date, ...finding }) {
  const cell = `${status}/${finding.impact}/${riskOf(finding)}/${stage ?? 'not_started'}`;
  const [isReleased, isFixed] = [status !== 'draft', stage === 'completed'];
  return [
    'total',
    cell,
    `added/${finding.created_at.slice(0, 10)}`,
    `${isReleased ? 'r' : 'd'}/${Math.floor((finding.number - 1) / 250)}`,
    acceptance && `accepted/${cell}`,
    ['requested', 'changes_requested'].includes(finding.review_state) && 'in-review',
    isReleased && isFixed && finding.released_at && finding.fixed_at && 'fixes/timed',
    isReleased && !isFixed && !acceptance && due_date && `due/${due_date}`,
  ].filter(Boolean);
}

function checkFindings(stored, { pk, sk }) {
  const [locator] = sk.split('/');
  const markers = stored.at(`project/${locator}`, 'layout/imports') ?? {};
  const heads = stored.docsWhere(new RegExp(`^project/${locator}/shelf/`));
  const shown = heads.filter(({ import_id }) => import_id === undefined || import_id in markers);

  const tally = Object.entries(countsIn(stored.at(pk, `${locator}/tally`)));
  const counted = tally.filter(([cell]) => !/^(reports\/|details-|fixes\/seconds)/.test(cell));
  expect(Object.fromEntries(counted)).toEqual(countOf(shown.filter(isLive).flatMap(cellsOf)));

  for (const { number, text_version } of shown) {
    const text = stored.docAt(
      `project/${locator}/text/${Math.floor((number - 1) / 250)}`,
      `${number}`.padStart(12, '0'),
    );
    expect(text?.text_version).toBe(text_version);
  }
}

function checkProjects(stored) {
  const projects = stored.docsWhere(/^catalogue\//, /project$/);
  const links = projects.flatMap(({ id, uuid, team_id, client_id, member_ids }) =>
    [`project/${id}`, `team/${team_id}`, `client/${client_id}`, ...member_ids.map((member) => `user/${member}`)]
      .filter((owner) => !owner.endsWith('/null'))
      .map((owner) => `${owner}/projects ${uuid.slice(0, 13)}`),
  );
  expect(keysOf(stored.where(/\/projects$/))).toEqual(links.sort());

  const held = projects
    .filter(isLive)
    .flatMap(({ team_id, client_id, status }) => [
      team_id && `team/${team_id} live`,
      team_id && ['not_started', 'in_progress'].includes(status) && `team/${team_id} underway`,
      client_id && status !== 'archived' && `client/${client_id} open`,
    ]);
  const counters = stored
    .where(/^/, /^project-counts$/)
    .flatMap((item) => Object.entries(countsIn(item)).map(([name, count]) => [`${item.pk} ${name}`, count]));
  expect(Object.fromEntries(counters)).toEqual(countOf(held.filter(Boolean)));
}

const keysOf = (items) => items.map(({ pk, sk }) => `${pk} ${sk}`).sort();

function checkPeople(stored) {
  const users = stored.docsWhere(/^users$/);
  const links = users.flatMap(({ id, client_id, memberships }) => {
    const owners = client_id ? [`client/${client_id}`] : memberships.map(({ team_id }) => `team/${team_id}`);
    return owners.map((owner) => `${owner}/users ${`${id}`.padStart(12, '0')}`);
  });
  expect(keysOf(stored.where(/\/users$/))).toEqual(links.sort());

  const live = users.filter(isLive);
  expect(stored.at('installation', 'admins').admins).toBe(live.filter(({ type }) => type === 'admin').length);
  expect(keysOf(stored.where(/^address\//))).toEqual(live.map(({ email }) => `address/${email} holder`).sort());

  const keys = stored.docsWhere(/^user\/\d+$/, /^key\//);
  expect(keysOf(stored.where(/^key\//))).toEqual(keys.map(({ id }) => `key/${id} owner`).sort());
}

async function checkAttachments(stored, { bucket }: TestInstance) {
  const unanswered = stored.docsWhere(/\/retests$/).filter(({ verdict }) => verdict === null);
  const open = stored.docsWhere(/^open-retests$/);
  expect(open.map(({ retest_id }) => retest_id).sort()).toEqual(unanswered.map(({ id }) => id).sort());

  const objects = await bucket.keys('data/');
  const files = stored.docsWhere(/^/).flatMap((doc) => doc?.object ?? []);
  expect(files.filter((object) => !objects.includes(object))).toEqual([]);
}

/** Every tally, count, link and pointer agrees with the things that it stands for. */
export async function expectRecountToAgree(assay: TestInstance) {
  const stored = await readTable(assay);
  for (const project of stored.where(/^catalogue\//, /project$/)) checkFindings(stored, project);
  checkProjects(stored);
  checkPeople(stored);
  await checkAttachments(stored, assay);
  expect(stored.items.filter(({ format }) => format !== FORMAT)).toEqual([]);
}

export async function countAuditEntries({ table }: TestInstance) {
  return (await table.items()).filter(({ pk }) => pk.startsWith('audit/')).length;
}

/** Of all the calls so far, none scanned the table, and every read was of the table itself and strongly consistent. */
export function expectOnlyConsistentReads({ aws }: TestInstance) {
  const calls = aws.calls.filter(({ service }) => service === 'dynamodb');
  const reads = calls.filter(({ operation }) => !/Write|Update/.test(operation));
  const isConsistent = ({ input }) =>
    Object.values(input.RequestItems ?? [input]).every(({ ConsistentRead, IndexName }) => ConsistentRead && !IndexName);

  expect(new Set(reads.map(({ operation }) => operation))).toEqual(new Set(['GetItem', 'BatchGetItem', 'Query']));
  expect(reads.filter((read) => !isConsistent(read))).toEqual([]);
}
