import { type Client, createClient } from '../../shared/api-client/client.ts';
import type { Body } from '../../shared/api-client/types.ts';
import { PEOPLE } from './engagement.ts';
import { setUpIdentity } from './reporting.ts';
import { WRITE_UPS } from './write-ups.ts';

export type Firm = Awaited<ReturnType<typeof setUpFirm>>;

/** The firm's staff, team, settings and templates, and the steps that each of its engagements takes. */
export async function setUpFirm(url: string, adminKey: string) {
  const admin = createClient({ url, key: adminKey });
  const [{ data: team }] = await Promise.all([
    admin.call('createTeam', { body: { name: 'Application security' } }),
    admin.call('updateSettings', { body: { sla_days: { critical: 7, high: 30, medium: 60, low: 90 } } }),
    addTemplates(admin),
  ]);
  await setUpIdentity(admin);

  const keyIds: number[] = [];
  async function actAs({ data: { id } }: { data: { id: number } }) {
    const { data } = await admin.call('createKey', { body: { name: 'Demo', user_id: id } });
    keyIds.push(data.id);
    return { id, ...createClient({ url, key: data.key }) };
  }
  const manager = await admin.call('createUser', { body: PEOPLE.manager }).then(actAs);
  const tester = await admin.call('createUser', { body: PEOPLE.tester }).then(actAs);
  await admin.call('addTeamMember', { path: { team_id: team.id, user_id: manager.id }, body: { role: 'team_lead' } });
  await admin.call('addTeamMember', { path: { team_id: team.id, user_id: tester.id }, body: { role: 'member' } });

  return {
    manager,
    tester,
    actAs,
    addClient: async (body: Body<'createClient'>) => (await manager.call('createClient', { body })).data.id,

    async openProject(fields: Body<'createProject'>, client_id: number) {
      const { data } = await manager.call('createProject', { body: { ...fields, client_id, team_id: team.id } });
      await manager.call('assignTester', { path: { project_uuid: data.uuid, user_id: tester.id } });
      return { project_uuid: data.uuid };
    },

    async write(path: { project_uuid: string }, body: Body<'createFinding'>) {
      return { finding_uuid: (await tester.call('createFinding', { path, body })).data.uuid };
    },

    revokeKeys: () => Promise.all(keyIds.map((key_id) => admin.call('revokeKey', { path: { key_id } }))),
  };
}

async function addTemplates(admin: Client): Promise<void> {
  const { rateLimit, oldTls, cookieFlags, stackTraces, versionBanner, openRedirect } = WRITE_UPS;
  const fromScans = { ...oldTls, scanner_rules: ['nessus:104743', 'nessus:157288'] };
  for (const body of [rateLimit, fromScans, cookieFlags, stackTraces, versionBanner, openRedirect]) {
    await admin.call('createTemplate', { body });
  }
}
