import type { Body } from '../../shared/api-client/types.ts';
import { WRITE_UPS } from './write-ups.ts';

// A fictional engagement. Its dates count from today, so that it always looks current.

type Finding = Body<'createFinding'>;

const DAY_MS = 86_400_000;

export const inDays = (days: number) => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);

const PORTAL = 'https://portal.freight.example.com';
const API = 'https://api.freight.example.com';

export const at = (...endpoints: string[]) => ({
  affected_hosts: endpoints.map((endpoint) => ({ endpoint, port: 443, protocol: 'tcp' })),
});

export const PEOPLE = {
  manager: { name: 'Engagement Manager', email: 'manager@example.com', type: 'manager' },
  tester: { name: 'Lead Tester', email: 'tester@example.com', type: 'pentester' },
  client: { name: 'Security Lead', email: 'security@freight.example.com' },
} as const;

export const PORTAL_TEST: Body<'createProject'> = {
  name: 'Customer portal penetration test',
  status: 'in_progress',
  start_date: inDays(-24),
  end_date: inDays(4),
  description: 'A test of the customer portal and its API, with two customer accounts and one dispatcher account.',
  executive_summary: `The portal's sign-in and payment flows held up well, but **two flaws exposed every customer's data** \
and were reported on the day that we found them.

- The public shipment search lets anyone query the customer database. A fix is deployed and awaits our retest.
- Any customer could read any other's invoices. This is fixed, and we have confirmed it.

Most other findings share one cause: input is trusted once a user has signed in. We recommend one shared layer for \
authorization and output encoding, in place of checks in each handler.`,
  scope: {
    in_scope: [PORTAL, API, 'https://dispatch.freight.example.com'],
    out_of_scope: ['The payment provider', 'Denial of service', 'Social engineering'],
  },
};

const SQL_EXCHANGE = `GET /track?reference=MF-20417'+AND+1=CAST(current_user+AS+int)-- HTTP/1.1
Host: portal.freight.example.com

HTTP/1.1 500 Internal Server Error
Content-Type: text/html

<p class="error">ERROR: invalid input syntax for type integer: "freight_owner"</p>`;

export const shared = (remediation_stage: Finding['remediation_stage'], dueInDays?: number): Partial<Finding> => ({
  status: 'done',
  remediation_stage,
  due_date: dueInDays === undefined ? null : inDays(dueInDays),
});

export const SQL_INJECTION: Finding = {
  ...WRITE_UPS.sqlInjection,
  ...at(`${PORTAL}/track`, `${API}/v2/shipments/search`),
  ...shared('in_progress', 3),
  http_excerpts: SQL_EXCHANGE,
  internal_notes: 'The firewall bans an address after 20 errors. Retest slowly, from the second VPN exit.',
  extra_fields: { cwe: ['CWE-89'] },
  categories: [1],
};

export const INVOICE_ACCESS: Finding = {
  ...WRITE_UPS.invoiceAccess,
  ...at(`${PORTAL}/invoices`),
  ...shared('requested', 3),
};

export const OTHER_FINDINGS: Finding[] = [
  { ...WRITE_UPS.storedScript, ...at('https://dispatch.freight.example.com/bookings'), ...shared('in_progress', 12) },
  { ...WRITE_UPS.requestForgery, ...at(`${PORTAL}/settings/webhooks`), ...shared('requested', -2) },
  { ...WRITE_UPS.resetToken, ...at(`${PORTAL}/reset`), ...shared('completed', 26) },
  { ...WRITE_UPS.rateLimit, ...at(`${PORTAL}/sign-in`, `${API}/v2/sessions`), ...shared('partial', 26) },
  { ...WRITE_UPS.oldTls, ...at('portal.freight.example.com', 'api.freight.example.com'), ...shared('completed', 60) },
  { ...WRITE_UPS.cookieFlags, ...at(PORTAL), ...shared('completed', 60) },
  { ...WRITE_UPS.openRedirect, ...at(`${PORTAL}/sign-in`), status: 'draft' },
  { ...WRITE_UPS.versionBanner, ...at(PORTAL, API), ...shared(null) },
];

export const STACK_TRACES: Finding = { ...WRITE_UPS.stackTraces, ...at(API), ...shared(null, 60) };

export const DRAFT_FOR_REVIEW: Finding = { ...WRITE_UPS.formulaExport, ...at(`${PORTAL}/bookings/export`) };

export const EARLIER_TEST: Body<'createProject'> = {
  name: 'Driver app API test',
  type_id: 2,
  status: 'completed',
  start_date: inDays(-190),
  end_date: inDays(-180),
  executive_summary: 'We found no way into the API, and three lesser weaknesses. Two of them are fixed.',
};

export const EARLIER_FINDINGS: Finding[] = [
  { ...WRITE_UPS.rateLimit, ...at('https://drivers.freight.example.com'), ...shared('completed', -120) },
  { ...WRITE_UPS.stackTraces, ...at('https://drivers.freight.example.com'), ...shared('completed', -120) },
];

export const DRIVER_APP_BANNER: Finding = {
  ...WRITE_UPS.versionBanner,
  ...at('https://drivers.freight.example.com'),
  ...shared(null),
};
