import { type Client, createClient } from '../../shared/api-client/client.ts';
import type { Body } from '../../shared/api-client/types.ts';
import { COMING_TEST, EARLIER_FINDINGS, EARLIER_TEST, OTHER_FINDINGS, PEOPLE, PORTAL_TEST } from './engagement.ts';
import { reportInvoiceAccess, reportSqlInjection } from './follow-up.ts';
import { WRITE_UPS } from './write-ups.ts';

/** Fills a new instance through its public API, with each step taken by the role that would take it. */
export async function fillDemo(url: string, adminKey: string): Promise<void> {
  const admin = createClient({ url, key: adminKey });
  const [{ data: team }, { data: freight }] = await Promise.all([
    admin.call('createTeam', { body: { name: 'Application security' } }),
    admin.call('createClient', { body: { company_name: 'Example Freight', website: 'https://freight.example.com' } }),
    addTemplates(admin),
  ]);
  const { data: clinic } = await admin.call('createClient', { body: { company_name: 'Example Clinics' } });

  async function withKey({ data: { id } }: { data: { id: number } }) {
    const { data } = await admin.call('createKey', { body: { name: 'Demo', user_id: id } });
    return { id, keyId: data.id, ...createClient({ url, key: data.key }) };
  }
  const manager = await admin.call('createUser', { body: PEOPLE.manager }).then(withKey);
  const tester = await admin.call('createUser', { body: PEOPLE.tester }).then(withKey);
  const client = await admin
    .call('inviteClientUser', { path: { client_id: freight.id }, body: PEOPLE.client })
    .then(withKey);
  await admin.call('addTeamMember', { path: { team_id: team.id, user_id: manager.id }, body: { role: 'team_lead' } });
  await admin.call('addTeamMember', { path: { team_id: team.id, user_id: tester.id }, body: { role: 'member' } });

  async function openProject(fields: Body<'createProject'>, client_id: number): Promise<string> {
    const { data } = await manager.call('createProject', { body: { ...fields, client_id, team_id: team.id } });
    await manager.call('assignTester', { path: { project_uuid: data.uuid, user_id: tester.id } });
    return data.uuid;
  }
  async function report(project_uuid: string, findings: Body<'createFinding'>[]) {
    for (const body of findings) await tester.call('createFinding', { path: { project_uuid }, body });
  }

  await report(await openProject(EARLIER_TEST, freight.id), EARLIER_FINDINGS);
  await openProject(COMING_TEST, clinic.id);

  const project_uuid = await openProject(PORTAL_TEST, freight.id);
  await reportSqlInjection(project_uuid, tester, client);
  await reportInvoiceAccess(project_uuid, tester, client);
  await report(project_uuid, OTHER_FINDINGS);

  const { data: pdf } = await tester.call('createReport', { path: { project_uuid }, body: { format: 'pdf' } });
  await manager.call('publishReport', { path: { project_uuid, report_id: pdf.id }, body: { published: true } });

  for (const { keyId } of [manager, tester, client]) await admin.call('revokeKey', { path: { key_id: keyId } });
}

async function addTemplates(admin: Client): Promise<void> {
  const { rateLimit, oldTls, cookieFlags, stackTraces, versionBanner, openRedirect } = WRITE_UPS;
  for (const body of [rateLimit, oldTls, cookieFlags, stackTraces, versionBanner, openRedirect]) {
    await admin.call('createTemplate', { body });
  }
}
