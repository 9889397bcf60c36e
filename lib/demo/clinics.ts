import type { Body } from '../../shared/api-client/types.ts';
import { at, inDays, shared } from './engagement.ts';
import type { Firm } from './firm.ts';
import { WRITE_UPS } from './write-ups.ts';

const SITE = 'https://booking.clinics.example.com';

const CLIENT: Body<'createClient'> = {
  company_name: 'Example Clinics',
  website: 'https://clinics.example.com',
  sla_days: { critical: 3, high: 14, medium: 30, low: 60 },
};

const LAST_YEAR: Body<'createProject'> = {
  name: 'Patient booking site test',
  status: 'completed',
  start_date: inDays(-370),
  end_date: inDays(-361),
  scope: { in_scope: [SITE] },
};

const LAST_YEARS_FINDINGS: Body<'createFinding'>[] = [
  { ...WRITE_UPS.resetToken, ...at(`${SITE}/reset`), ...shared('requested', -330) },
  { ...WRITE_UPS.rateLimit, ...at(`${SITE}/sign-in`), ...shared('partial', -300) },
  { ...WRITE_UPS.cookieFlags, ...at(SITE), ...shared('completed', -300) },
];

/** Last year's test and its follow-up, in which every finding needs a review. */
export async function testClinics({ manager, tester, addClient, openProject, write }: Firm): Promise<void> {
  const earlier = await openProject(LAST_YEAR, await addClient(CLIENT));
  for (const finding of LAST_YEARS_FINDINGS) await write(earlier, finding);

  const { data } = await manager.call('followUpProject', {
    path: earlier,
    body: { name: 'Patient booking site retest' },
  });
  const project = { project_uuid: data.uuid };
  await manager.call('updateProject', {
    path: project,
    body: { review_required: true, status: 'in_progress', start_date: inDays(-3), end_date: inDays(6) },
  });

  async function submit(finding: Body<'createFinding'>) {
    const path = await write(project, { ...finding, assignee_id: tester.id });
    await tester.call('reviewFinding', { path, body: { action: 'request', reviewer_id: manager.id } });
    return path;
  }
  await manager.call('reviewFinding', {
    path: await submit({ ...WRITE_UPS.openRedirect, ...at(`${SITE}/sign-in`) }),
    body: { action: 'approve' },
  });
  await manager.call('reviewFinding', {
    path: await submit({ ...WRITE_UPS.stackTraces, ...at(`${SITE}/api`) }),
    body: {
      action: 'request_changes',
      note: 'Please add the request that causes it, and check the trace for patient data.',
    },
  });
  await submit({
    ...WRITE_UPS.oldTls,
    ...at(SITE),
    internal_notes: 'New since last year: they changed load balancers.',
  });
}
