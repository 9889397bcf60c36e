import type { Body } from '../../shared/api-client/types.ts';
import { inDays } from './engagement.ts';
import type { Firm } from './firm.ts';
import { WRITE_UPS } from './write-ups.ts';

const on = (port: number, ...endpoints: string[]) => ({
  affected_hosts: endpoints.map((endpoint) => ({ endpoint, port, protocol: 'tcp' })),
  status: 'done' as const,
});

const NETWORK_TEST: Body<'createProject'> = {
  name: 'External network test',
  type_id: 4,
  status: 'completed',
  start_date: inDays(-9),
  end_date: inDays(-2),
  scope: { in_scope: ['192.0.2.0/24'] },
  executive_summary: 'A forgotten build server gave us a way in. The rest of the perimeter is in good order.',
};

const FINDINGS: Body<'createFinding'>[] = [
  {
    title: 'Build server accepts its default password',
    impact: 'critical',
    probability: 'high',
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H',
    description: "The build server's console is on the internet, and its administrator has the factory password.",
    risks: 'Anyone can run commands inside the network, and read the credentials that deploy to production.',
    remediation: 'Move the console behind the VPN, change the password, and replace every credential that it holds.',
    extra_fields: { cwe: ['CWE-1392'] },
    remediation_stage: 'in_progress',
    ...on(8443, '192.0.2.40'),
  },
  {
    title: 'Remote Desktop is open to the internet',
    impact: 'high',
    probability: 'medium',
    description: 'Two servers offer Remote Desktop to any address, with a password alone.',
    risks: 'One guessed or leaked password gives a session inside the network.',
    remediation: 'Close port 3389 at the firewall, and reach the servers through the VPN.',
    ...on(3389, '192.0.2.40', '192.0.2.41'),
  },
  { ...WRITE_UPS.versionBanner, ...on(443, '192.0.2.10', '192.0.2.11'), remediation_stage: 'completed' },
];

/** A network test: many hosts, due dates from the firm's settings, and one weakness that was written up twice. */
export async function testEnergy({ tester, addClient, openProject, write }: Firm): Promise<void> {
  const client_id = await addClient({ company_name: 'Example Energy', website: 'https://energy.example.com' });
  const project = await openProject(NETWORK_TEST, client_id);
  for (const finding of FINDINGS) await write(project, finding);

  const path = await write(project, { ...WRITE_UPS.oldTls, ...on(443, '192.0.2.10', '192.0.2.11') });
  const duplicate = await write(project, {
    ...WRITE_UPS.oldTls,
    ...on(993, '192.0.2.25'),
    title: 'The mail server accepts TLS 1.0',
    poc: '`openssl s_client -tls1 -connect 192.0.2.25:993` completes its handshake.',
  });
  await tester.call('mergeFindings', { path, body: { uuids: [duplicate.finding_uuid] } });
  await tester.call('assignReferences', { path: project, body: { prefix: 'NET' } });
}
