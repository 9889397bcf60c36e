import { reportInvoiceAccess, reportSqlInjection } from './conversations.ts';
import {
  DRAFT_FOR_REVIEW,
  DRIVER_APP_BANNER,
  EARLIER_FINDINGS,
  EARLIER_TEST,
  inDays,
  OTHER_FINDINGS,
  PEOPLE,
  PORTAL_TEST,
  STACK_TRACES,
} from './engagement.ts';
import type { Firm } from './firm.ts';
import { describeSystems, retest } from './reporting.ts';

/** A test that is under way, with a portal user who takes part, and an earlier one with a risk that they accepted. */
export async function testFreight({ manager, tester, actAs, addClient, openProject, write }: Firm): Promise<void> {
  const client_id = await addClient({ company_name: 'Example Freight', website: 'https://freight.example.com' });
  const client = await manager.call('inviteClientUser', { path: { client_id }, body: PEOPLE.client }).then(actAs);

  const earlier = await openProject(EARLIER_TEST, client_id);
  for (const finding of EARLIER_FINDINGS) await write(earlier, finding);
  await client.call('acceptRisk', {
    path: await write(earlier, DRIVER_APP_BANNER),
    body: {
      reason: 'Our hosting provider sets these headers. We move away from it this year.',
      expires_on: inDays(120),
    },
  });

  const path = await openProject(PORTAL_TEST, client_id);
  await describeSystems(tester, path);
  await reportSqlInjection(path.project_uuid, tester, client);
  await reportInvoiceAccess(path.project_uuid, tester, client);
  for (const finding of OTHER_FINDINGS) await retest(await write(path, finding), finding.title, tester, client);
  await client.call('acceptRisk', {
    path: await write(path, STACK_TRACES),
    body: {
      reason: 'Our partners rely on these messages until version 3 of the API replaces it.',
      expires_on: inDays(90),
    },
  });
  await tester.call('reviewFinding', {
    path: await write(path, { ...DRAFT_FOR_REVIEW, assignee_id: tester.id }),
    body: { action: 'request', note: 'Is Medium right, given that Excel warns before it runs a formula?' },
  });
  await tester.call('assignReferences', { path, body: { prefix: 'WEB' } });

  const { data: pdf } = await tester.call('createReport', {
    path,
    body: { format: 'pdf', version: '1.0', sort: 'risk' },
  });
  await manager.call('publishReport', { path: { ...path, report_id: pdf.id }, body: { published: true } });
}
