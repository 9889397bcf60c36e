import type { TestInstance } from '../../../support/instance.ts';
import { FINDING_OPERATIONS } from './findings.ts';
import { LIBRARY_OPERATIONS } from './library.ts';
import { NARRATIVE_OPERATIONS } from './narrative.ts';
import { NOTICE_OPERATIONS } from './notices.ts';
import { PEOPLE_OPERATIONS } from './people.ts';
import { PROJECT_OPERATIONS } from './projects.ts';
import { type Operations, stageFor } from './stage.ts';
import { WORKFLOW_OPERATIONS } from './workflow.ts';

/** The writes that show whole or not at all, by the names of their routes. */
export const ATOMIC_OPERATIONS = {
  ...FINDING_OPERATIONS,
  ...WORKFLOW_OPERATIONS,
  ...PROJECT_OPERATIONS,
  ...NARRATIVE_OPERATIONS,
  ...PEOPLE_OPERATIONS,
  ...NOTICE_OPERATIONS,
  ...LIBRARY_OPERATIONS,
};

/** An erasure is done when even a refused repeat of it finds nothing. */
const ERASURES: Operations = {
  async eraseFinding({ newFinding, request }) {
    const send = request('DELETE', `${(await newFinding()).path}?purge=true`);
    return { send, effect: async () => Number((await send({ 'if-match': '"0"' })).status === 404) };
  },
  async purgeClient({ make, admin, request, word }) {
    const company = await make.company({ company_name: word });
    await make.finding(await make.project({ client_id: company.id, status: 'archived' }));
    await make.user('client', company);
    const path = `/clients/${company.id}/purge`;
    const effect = async () => Number((await admin.post(path, { confirm: 'Another' })).status === 404);
    return { send: request('POST', path, { confirm: word }), effect, audited: 2 };
  },
};

export const OPERATIONS = { ...ATOMIC_OPERATIONS, ...ERASURES };

/** Makes operations ready, each on things of its own, so that they can all run at once. */
export async function prepare(assay: TestInstance, names = Object.keys(OPERATIONS)) {
  const operations = await Promise.all(names.map((name) => OPERATIONS[name](stageFor(assay))));
  const byName = async (work) => {
    const results = await Promise.all(operations.map(work));
    return Object.fromEntries(names.map((name, index) => [name, results[index]]));
  };
  return {
    /** The status of each, with 200 for any success. */
    send: () => byName(async ({ send }) => (await send()).status).then(withoutCreated),
    effects: () => byName(({ effect }) => effect()),
    each: (value: number) => Object.fromEntries(names.map((name) => [name, value])),
    audited: operations.reduce((total, { audited = 1 }) => total + audited, 0),
  };
}

const withoutCreated = (statuses: Record<string, number>) =>
  Object.fromEntries(Object.entries(statuses).map(([name, status]) => [name, status === 201 ? 200 : status]));
