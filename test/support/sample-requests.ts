import { randomUUID } from 'node:crypto';
import type { Endpoint } from '../../shared/contract/index.ts';
import { lazy } from '../../shared/runtime/lazy.ts';
import { dataOf } from './builders.ts';
import type { TestInstance } from './instance.ts';
import { ASYNC, endOf } from './jobs.ts';
import { receiverForFile } from './receiver.ts';
import { FINDING, findingsCsv, PDF, PNG, person, sarif } from './samples.ts';
import { providerFor } from './sso.ts';

const ACCEPTANCE = { reason: 'The host is retired next month.' };

/**
 * Makes a valid request for any endpoint, and the things that it names. `side` is the engagement that they belong to,
 * and `user` the one who will send it. A side's `people` are whom `{user_id}` names: staff or portal users.
 */
export function sampleRequests({ url, admin, anonymous, make, tokensFor, bucket }: TestInstance) {
  const provider = lazy(() => providerFor({ url, admin, anonymous }));
  const starter = lazy(async () => (await admin.get('/templates/reports/starter')).bytes);
  const receiving = receiverForFile();
  const made = (sent) => dataOf(sent, 201);
  const finding = (side) => make.finding(side.project, { status: 'done' });
  const staff = () => made(admin.post('/users', { ...person(), type: 'pentester' }));
  const portalUser = (side) => made(admin.post(`/clients/${side.company.id}/users/invite`, person()));

  async function newProject(side) {
    const project = await make.project({ client_id: side.company.id, team_id: side.team.id });
    await dataOf(admin.put(`/projects/${project.uuid}/members/${side.pentester.id}`));
    return project;
  }

  async function publishedReport(project_uuid) {
    const { id } = await made(admin.upload(`/projects/${project_uuid}/reports/upload`, PDF, 'final.pdf'));
    return dataOf(admin.patch(`/projects/${project_uuid}/reports/${id}`, { published: true }));
  }

  /** As the gateway leaves a large upload, without its size. */
  async function storedUpload(owner) {
    const form = new FormData();
    form.set('file', new Blob([findingsCsv(1)]), 'large.csv');
    const [encoded, id] = [new Response(form), randomUUID()];
    await (await bucket.connect()).putObject({
      Bucket: 'assay',
      Key: `uploads/${owner.id}/${id}`,
      Body: Buffer.from(await encoded.arrayBuffer()),
      ContentType: encoded.headers.get('content-type'),
      Metadata: { target: encodeURIComponent('/api/v1/templates/vulnerabilities/import-csv') },
    });
    return id;
  }

  async function endedJob(side, api) {
    const { id } = await dataOf(api.get(`/projects/${side.project.uuid}/findings/export`, ASYNC), 202);
    return endOf(api, id);
  }

  async function mailedToken(signIn = false) {
    const { email } = await staff();
    if (signIn) await dataOf(anonymous.post('/sign-in', { email }));
    return tokensFor(email).at(-1);
  }

  /** It makes room first, since a user may have only ten. */
  async function webhookOf(user) {
    const own = await dataOf(admin.get(`/webhooks?user_id=${user.id}`));
    for (const { id } of own.slice(0, -4)) await dataOf(admin.delete(`/webhooks/${id}`));
    return { url: (await receiving).url, active: false };
  }

  const variables = {
    project_uuid: async ({ side, name }) =>
      (/^(delete|restore|followUp)Project$/.test(name) ? await newProject(side) : side.project).uuid,
    async finding_uuid({ side, name }) {
      const { uuid } = await finding(side);
      if (name === 'withdrawAcceptance') await dataOf(admin.put(`/findings/${uuid}/acceptance`, ACCEPTANCE));
      return uuid;
    },
    comment_id: async ({ values }) =>
      (await made(admin.post(`/findings/${values.finding_uuid}/comments`, { body: 'A remark', internal: false }))).id,
    client_id: async ({ side, name }) =>
      (/^(delete|purge)Client$/.test(name) ? await make.company({ company_name: 'Gone Ltd' }) : side.company).id,
    team_id: async ({ side, name }) => (name === 'deleteTeam' ? await make.team() : side.team).id,
    async user_id({ side, path }) {
      const isPortal = path.startsWith('/clients') || (path.startsWith('/users') && side.people === 'portal');
      return (await (isPortal ? portalUser(side) : staff())).id;
    },
    template_id: async ({ path }) =>
      (
        await (path.includes('reports')
          ? made(admin.upload('/templates/reports', await starter(), 'firm.docx'))
          : make.template())
      ).id,
    async evidence_id({ values: { finding_uuid, project_uuid } }) {
      const owner = finding_uuid ? `/findings/${finding_uuid}` : `/projects/${project_uuid}`;
      return (await made(admin.upload(`${owner}/evidence`, 'x', 'a.txt'))).id;
    },
    retest_id: async ({ values }) => (await made(admin.post(`/findings/${values.finding_uuid}/retests`))).id,
    report_id: async ({ values }) => (await publishedReport(values.project_uuid)).id,
    key_id: async ({ user }) => (await make.key(user)).keyId,
    webhook_id: async ({ user }) =>
      (await dataOf((user.api ?? admin).post('/webhooks', await webhookOf(user)), 201)).id,
    delivery_id: async ({ values }) => (await dataOf(admin.post(`/webhooks/${values.webhook_id}/test`))).id,
    upload_id: ({ user }) => storedUpload(user),
    job_uuid: async ({ side, user }) => (await endedJob(side, await make.key(user))).id,
    entry_id: () => 2,
  };

  const named = () => ({ json: { name: 'Renamed' } });
  const batch = async (side) => `?ids=${(await finding(side)).uuid}`;
  const inputs = {
    createFinding: () => ({ json: FINDING }),
    createFindingFromTemplate: async () => ({ json: { template_id: (await make.template()).id } }),
    updateFinding: () => ({ json: { title: 'Changed' } }),
    updateRemediation: () => ({ json: { remediation_stage: 'partial' } }),
    updateFindings: async (side) => ({ query: await batch(side), json: { impact: 'low' } }),
    deleteFindings: async (side) => ({ query: await batch(side) }),
    reorderFindings: async (side) => ({ json: { findings: [{ uuid: (await finding(side)).uuid, order: 3 }] } }),
    restoreFindings: async (side) => {
      const query = await batch(side);
      await admin.delete(`/findings${query}`);
      return { query };
    },
    reviewFinding: () => ({ json: { action: 'request' } }),
    acceptRisk: () => ({ json: ACCEPTANCE }),
    mergeFindings: async (side) => ({ json: { uuids: [(await finding(side)).uuid] } }),
    assignReferences: () => ({ json: { prefix: 'WEB' } }),
    updateEvidence: () => ({ json: { caption: 'The login page' } }),
    updateComment: () => ({ json: { body: 'Reworded' } }),
    createProject: (side) => ({ json: { name: 'New', team_id: side.team.id } }),
    setProjectStatus: () => ({ json: { status: 'in_progress' } }),
    createClient: () => ({ json: { company_name: 'New Ltd' } }),
    updateClient: () => ({ json: { city: 'Oslo' } }),
    purgeClient: () => ({ json: { confirm: 'Gone Ltd' } }),
    inviteClientUser: () => ({ json: person() }),
    createTemplate: () => ({ json: FINDING }),
    importFindings: () => ({ file: [findingsCsv(1), 'findings.csv'] }),
    importTemplates: () => ({ file: [findingsCsv(1), 'templates.csv'] }),
    importLibrary: () => ({ file: ['- details: [{ locale: en, title: Old server }]', 'library.yml'] }),
    importScan: () => ({ file: [sarif(['rule', 'app.js']), 'scan.sarif'] }),
    addEvidence: () => ({ file: ['Notes', 'notes.txt'] }),
    addProjectEvidence: () => ({ file: ['Notes', 'notes.txt'] }),
    uploadLogo: () => ({ file: [PNG, 'logo.png'] }),
    downloadLogo: () => dataOf(admin.upload('/settings/logo', PNG, 'logo.png')).then(() => ({})),
    uploadReport: () => ({ file: [PDF, 'final.pdf'] }),
    createReportTemplate: async () => ({ file: [await starter(), 'firm.docx'] }),
    createFile: () => ({ json: { filename: 'capture.pcap', size: 1000 } }),
    createComment: () => ({ json: { body: 'A remark' } }),
    answerRetest: () => ({ json: { verdict: 'fixed' } }),
    createReport: () => ({ json: { format: 'docx' } }),
    previewReport: () => ({ json: { format: 'pdf' } }),
    publishReport: () => ({ json: { published: false } }),
    createWebhook: async (_, user) => ({ json: await webhookOf(user) }),
    createUser: () => ({ json: { ...person(), type: 'manager' } }),
    acceptInvitation: async () => ({ json: { token: await mailedToken() } }),
    acceptSignIn: async () => ({ json: { token: await mailedToken(true) } }),
    setSso: async () => ({ json: (await provider()).settings }),
    startSso: async () => (await provider()).use().then(() => ({})),
    async acceptSso() {
      const { use, account, comeBack } = await provider();
      await use();
      return { json: await comeBack(account({ email: (await staff()).email })) };
    },
    requestSignIn: () => ({ json: { email: person().email } }),
  };

  return async function requestFor({ name, method, path, route }: Endpoint, side, user) {
    const values = {};
    for (const [, variable] of path.matchAll(/\{(\w+)\}/g)) {
      values[variable] = await variables[variable]({ side, user, name, path, values });
    }
    const filled = path.replace(/\{(\w+)\}/g, (_, variable) => values[variable]);
    if (path.endsWith('}/restore')) await dataOf(admin.delete(filled.replace('/restore', '')));
    const input = await (inputs[name] ?? (route.body?.shape.name ? named : () => ({})))(side, user);
    return { method, path: filled, query: '', ...input };
  };
}

export function sendSample(api, { method, path, query, json, file }) {
  if (file) return api.upload(path + query, ...file, { redirect: 'manual' });
  return api.send(method, path + query, { json, redirect: 'manual' });
}
