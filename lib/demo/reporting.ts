import { readFile } from 'node:fs/promises';
import type { Client } from '../../shared/api-client/client.ts';
import type { Body } from '../../shared/api-client/types.ts';
import { WRITE_UPS } from './write-ups.ts';

// What a firm sets up once for its reports, and what it writes for one of them.

export async function picture(name: string): Promise<File> {
  return new File([await readFile(new URL(`./files/${name}`, import.meta.url))], name, { type: 'image/png' });
}

const METHOD = {
  title: 'Method',
  position: 'before',
  body: `{{firm.name}} tests by hand, following the OWASP Web Security Testing Guide. Tools widen the coverage, and we \
confirm each of their results before we report it.

| Phase | What we do |
|---|---|
| Mapping | List the pages, endpoints and roles, and how data passes between them |
| Testing | Attack sign-in, sessions, access control, input handling and business rules |
| Proving | Exploit each weakness only as far as is needed to show its impact |
| Retesting | Repeat the attack, and its near variants, once {{client.name}} reports a fix |

We report a critical finding on the day that we confirm it. A test is limited in time, so it cannot show that no other \
weakness exists.`,
} as const;

const RATINGS = {
  title: 'Appendix: how we rate risk',
  position: 'after',
  body: `We rate each finding for its **impact** on the business and for the **probability** that it is exploited. The \
risk matrix combines the two. CVSS scores are given for comparison, and take no account of your business.

| Risk | Meaning | Fix within |
|---|---|---|
| Critical | Data or systems can be taken over, with little effort | 7 days |
| High | Serious harm, under conditions that an attacker can bring about | 30 days |
| Medium | Limited harm, or serious harm under unlikely conditions | 60 days |
| Low | Helps another attack, or does little harm by itself | 90 days |
| Informational | No direct risk, but short of good practice | – |`,
} as const;

export async function setUpIdentity(admin: Client): Promise<void> {
  const identity = { firm_name: 'Example Security', accent_color: '#2456c9' };
  await admin.call('updateSettings', { body: { ...identity, report_sections: [METHOD, RATINGS] } });
  await admin.call('uploadLogo', { file: await picture('logo.png') });
}

export async function describeSystems(tester: Client, path: { project_uuid: string }): Promise<void> {
  const { data: diagram } = await tester.call('addProjectEvidence', { path, file: await picture('systems.png') });
  const body = `Customers book and track shipments in the portal, or through the API. Dispatchers work in a console of \
their own. All three share one database, so a flaw in any of them exposes the same records.

![The systems of {{client.name}} that we tested](evidence:${diagram.id})`;
  const sections = [{ title: 'The systems', body }, METHOD, RATINGS];
  await tester.call('updateNarrative', { path, body: { sections } });
}

const RETESTS = new Map<string, Body<'answerRetest'>>([
  [WRITE_UPS.resetToken.title, { verdict: 'fixed', note: 'A link now works once, and for 30 minutes.' }],
  [WRITE_UPS.rateLimit.title, { verdict: 'partial', note: 'The portal now slows down. `/v2/sessions` does not.' }],
  [WRITE_UPS.oldTls.title, { verdict: 'fixed', note: 'Both hosts refuse TLS 1.0 and 1.1.' }],
]);

/** Only some findings have had one. */
export async function retest(path: { finding_uuid: string }, title: string, tester: Client, client: Client) {
  const body = RETESTS.get(title);
  if (!body) return;
  const { data } = await client.call('requestRetest', { path, body: { note: 'The fix is live.' } });
  await tester.call('answerRetest', { path: { ...path, retest_id: data.id }, body });
}
