import { dataOf } from '../../../support/builders.ts';
import { keptApart } from '../sample-files.ts';
import type { Operations } from './stage.ts';

const RELEASED = { status: 'done' };

/** The mean of several effects, which is whole only if they agree. */
const together =
  (...effects: (() => Promise<number>)[]) =>
  async () =>
    (await Promise.all(effects.map((effect) => effect()))).reduce((sum, one) => sum + one) / effects.length;

export const WORKFLOW_OPERATIONS: Operations = {
  async reviewFinding({ newFinding, request, shows, word }) {
    const { path } = await newFinding();
    const send = request('POST', `${path}/review`, { action: 'request', note: word });
    return { send, effect: together(shows(path, '"requested"'), shows(`${path}/comments`)) };
  },
  async acceptRisk({ newFinding, request, shows, word }) {
    const { path } = await newFinding(RELEASED);
    const send = request('PUT', `${path}/acceptance`, { reason: word, expires_on: '2100-01-01' });
    return { send, effect: shows(path) };
  },
  async withdrawAcceptance({ newFinding, admin, request, lacks, word }) {
    const { path } = await newFinding(RELEASED);
    await dataOf(admin.put(`${path}/acceptance`, { reason: word, expires_on: '2100-01-01' }));
    return { send: request('DELETE', `${path}/acceptance`), effect: lacks(path) };
  },
  async mergeFindings({ newFinding, make, admin, request, shows, isGone, word }) {
    const { finding, path } = await newFinding();
    const { uuid } = await make.finding(finding.project, { poc: keptApart(word) });
    await dataOf(admin.upload(`/findings/${uuid}/evidence`, 'Proof', `${word}.txt`), 201);
    const effect = together(shows(path), shows(`${path}/evidence`), isGone(`/findings/${uuid}`));
    return { send: request('POST', `${path}/merge`, { uuids: [uuid] }), effect, audited: 2 };
  },
  async assignReferences({ newFinding, request, shows }) {
    const { list } = await newFinding(RELEASED);
    return { send: request('POST', `${list}/references`, { prefix: 'WEB' }), effect: shows(list, 'WEB-01') };
  },
  async restoreFindings({ newFinding, admin, request, shows, word }) {
    const { finding, path, list } = await newFinding({ title: word });
    await dataOf(admin.delete(path));
    return { send: request('POST', `/findings/restore?ids=${finding.uuid}`), effect: shows(list) };
  },
  async followUpProject({ newFinding, admin, request, word }) {
    const { finding, path } = await newFinding(RELEASED);
    await dataOf(admin.upload(`${path}/evidence`, 'Proof', 'proof.txt'), 201);
    async function effect() {
      const projects = await dataOf(admin.get(`/projects?search=${word}`));
      if (projects.length !== 1) return projects.length;
      const [copy] = await dataOf(admin.get(`/projects/${projects[0].uuid}/findings`));
      return (await dataOf(admin.get(`/findings/${copy.uuid}/evidence`))).length === 1 ? 1 : 0.5;
    }
    return { send: request('POST', `/projects/${finding.project.uuid}/follow-up`, { name: word }), effect };
  },
  async createTemplateFromFinding({ newFinding, request, shows, word }) {
    const { path } = await newFinding({ title: word });
    return { send: request('POST', `${path}/template`), effect: shows(`/templates/vulnerabilities?search=${word}`) };
  },
  async updateEvidence({ newFinding, admin, request, shows, word }) {
    const list = `${(await newFinding()).path}/evidence`;
    const { id } = await dataOf(admin.upload(list, 'Proof', 'proof.txt'), 201);
    return { send: request('PATCH', `${list}/${id}`, { caption: word }), effect: shows(list) };
  },
  async updateComment({ newFinding, admin, request, shows, word }) {
    const list = `${(await newFinding()).path}/comments`;
    const { id } = await dataOf(admin.post(list, { body: 'First thought' }), 201);
    return { send: request('PATCH', `${list}/${id}`, { body: word }), effect: shows(list) };
  },
  async deleteComment({ newFinding, admin, request, lacks, word }) {
    const list = `${(await newFinding()).path}/comments`;
    const { id } = await dataOf(admin.post(list, { body: word }), 201);
    return { send: request('DELETE', `${list}/${id}`), effect: lacks(list) };
  },
  async updateSettings({ admin, request, shows }) {
    await dataOf(admin.patch('/settings', { sla_days: null }));
    const send = request('PATCH', '/settings', { sla_days: { informational: 3333 } });
    return { send, effect: shows('/settings', '3333') };
  },
};
