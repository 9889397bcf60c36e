import type { Client } from '../../shared/api-client/client.ts';
import type { Body } from '../../shared/api-client/types.ts';
import { INVOICE_ACCESS, SQL_INJECTION } from './engagement.ts';
import { picture } from './reporting.ts';

/** The picture is placed in the steps, after the words `after`. */
async function reportWithPicture(
  tester: Client,
  project_uuid: string,
  body: Body<'createFinding'>,
  { name, caption, after }: { name: string; caption: string; after: string },
) {
  const { data } = await tester.call('createFinding', { path: { project_uuid }, body });
  const path = { finding_uuid: data.uuid };
  const { data: evidence } = await tester.call('addEvidence', { path, body: { caption }, file: await picture(name) });
  const poc = body.poc?.replace(after, `${after}\n\n   ![${caption}](evidence:${evidence.id})\n`);
  await tester.call('updateFinding', { path, body: { poc } });
  return path;
}

/** A finding with evidence, a conversation and a retest that still waits. */
export async function reportSqlInjection(projectUuid: string, tester: Client, client: Client): Promise<void> {
  const shot = {
    after: 'We stopped there.',
    name: 'database-error.png',
    caption: "The error page names the database's user",
  };
  const path = await reportWithPicture(tester, projectUuid, SQL_INJECTION, shot);
  const comment = (author: Client, body: string, internal = false) =>
    author.call('createComment', { path, body: { body, internal } });

  await comment(tester, 'Phoned the security lead about this one. It cannot wait for the report.', true);
  await comment(client, 'Thank you for the call. Is the firewall rule that we added enough until the next release?');
  await comment(
    tester,
    'It stops our first payload, but not the one in the excerpt. Please take `/track` offline until the query is bound.',
  );
  const note = 'Release 4.18 binds the parameter on both endpoints, and is live.';
  await client.call('requestRetest', { path, body: { note } });
}

/** A finding that was fixed, and passed its retest. */
export async function reportInvoiceAccess(projectUuid: string, tester: Client, client: Client): Promise<void> {
  const shot = {
    after: 'returns that invoice.',
    name: 'other-invoice.png',
    caption: "Customer A opens customer B's invoice",
  };
  const path = await reportWithPicture(tester, projectUuid, INVOICE_ACCESS, shot);
  const retest = await client.call('requestRetest', { path, body: { note: 'Invoices are now looked up by account.' } });
  await tester.call('answerRetest', {
    path: { ...path, retest_id: retest.data.id },
    body: { verdict: 'fixed', note: "Another customer's invoice now gives 404, in the portal and the API." },
  });
}
