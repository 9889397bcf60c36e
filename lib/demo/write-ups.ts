import type { Level } from '../../shared/domain/levels.ts';

/** The fields that a template and a finding share, so each of these can be sent as either. */
export interface SampleWriteUp {
  title: string;
  impact: Level;
  probability: Level;
  cvss?: string;
  description: string;
  poc?: string;
  risks: string;
  remediation: string;
}

/** Findings from the test of a fictional freight company's customer portal. Every host is under example.com. */
export const WRITE_UPS = {
  sqlInjection: {
    title: 'SQL injection in shipment search',
    impact: 'critical',
    probability: 'high',
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H',
    description: `The \`reference\` parameter of the public shipment search is joined into an SQL statement without binding. \
Anyone on the internet can run their own queries against the **customer database**, with no account.

The application connects as the schema's owner, so the flaw allows writing as well as reading.`,
    poc: `1. Search for \`MF-20417'\`. The server answers 500 with a PostgreSQL syntax error.
2. Compare a true and a false condition:

   | Value of \`reference\` | Shipments returned |
   |---|---|
   | \`MF-20417' AND 1=1--\` | 1 |
   | \`MF-20417' AND 1=2--\` | 0 |

3. Read the name of the database user, as in the HTTP excerpt. We stopped there.`,
    risks: `An attacker could copy every customer's addresses, invoices and password hashes, or redirect a shipment in transit. \
Common tools automate the attack.`,
    remediation: `Bind the value instead of joining it into the statement:

\`\`\`js
await db.query('SELECT * FROM shipments WHERE reference = $1', [reference]);
\`\`\`

- Review the other statements that the same query builder makes.
- Connect as a role that can only read the tables that the search needs.`,
  },
  invoiceAccess: {
    title: "Any customer can download other customers' invoices",
    impact: 'high',
    probability: 'high',
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:N/A:N',
    description: `The invoice download checks that the caller is signed in, but not that the invoice is theirs. \
Invoice numbers are sequential and registration is open.`,
    poc: `1. Sign in as the first test customer and download invoice \`88104\`.
2. Change the number to \`88105\`, which belongs to the second test customer.
3. The server returns that invoice.`,
    risks: 'A competitor could collect every negotiated rate, delivery address and bank reference in a few hours.',
    remediation: "Look invoices up by number **and** by the session's account, and answer 404 when there is no match.",
  },
  storedScript: {
    title: 'Stored cross-site scripting in delivery notes',
    impact: 'high',
    probability: 'medium',
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:L/UI:R/S:C/C:H/I:L/A:N',
    description: `Delivery notes written by customers are placed in the dispatch console without encoding. \
A note such as <img src=x onerror=alert(document.domain)> runs in the browser of each dispatcher who opens the booking.`,
    poc: `1. Book a shipment with the note above.
2. Open the booking as the test dispatcher. The script runs on the console's origin.`,
    risks: 'A customer could act as a dispatcher, who can reroute any shipment and issue credit notes.',
    remediation: 'Render notes as text, and add a Content-Security-Policy that forbids inline script to the console.',
  },
  requestForgery: {
    title: 'Server-side request forgery through webhook tests',
    impact: 'high',
    probability: 'medium',
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:L/A:N',
    description:
      'The **Send test event** button fetches any URL that a customer enters, internal ones too, and shows the response.',
    poc: 'Enter `http://rates.internal.example.com/health` as the webhook and send a test. The internal answer is shown.',
    risks: 'Services that trust the internal network can be read from outside.',
    remediation: `- Send webhooks through a proxy that refuses private and link-local addresses.
- Do not follow redirects, and show only the status code.`,
  },
  resetToken: {
    title: 'Password reset links never expire',
    impact: 'high',
    probability: 'low',
    cvss: 'CVSS:3.1/AV:N/AC:H/PR:N/UI:R/S:U/C:H/I:H/A:N',
    description: 'A reset link still worked after nine days, and again after it had been used.',
    risks: 'Whoever finds an old mail, in a shared mailbox for instance, can take over the account.',
    remediation: 'Expire links after 30 minutes, and void all of them when the password changes.',
  },
  rateLimit: {
    title: 'No limit on sign-in attempts',
    impact: 'medium',
    probability: 'medium',
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:L/A:N',
    description: 'We sent 500 wrong passwords for one test account in two minutes. The right one was then accepted.',
    risks: 'Passwords leaked from other sites can be tried against every account.',
    remediation: 'Slow down repeated failures for each account and each source, and offer a second factor.',
  },
  oldTls: {
    title: 'TLS 1.0 and 1.1 are accepted',
    impact: 'medium',
    probability: 'low',
    cvss: 'CVSS:3.1/AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:N/A:N',
    description: 'The load balancer negotiates two protocol versions that were deprecated in 2021.',
    risks: 'An attacker on the network path has weaker ciphers to work against, and card-industry audits will fail.',
    remediation: 'Allow only TLS 1.2 and 1.3.',
  },
  cookieFlags: {
    title: 'Session cookie lacks Secure and SameSite',
    impact: 'low',
    probability: 'medium',
    description: 'The `sid` cookie is set with `HttpOnly` alone.',
    risks: 'A browser may send the session over plain HTTP, or with a request that another site starts.',
    remediation: 'Set the cookie as `__Host-sid`, with `Secure`, `HttpOnly` and `SameSite=Lax`.',
  },
  stackTraces: {
    title: 'Error pages show stack traces',
    impact: 'low',
    probability: 'low',
    description: 'Malformed JSON makes the API answer with a stack trace that names file paths and library versions.',
    risks: 'The detail helps an attacker to choose and tune other attacks.',
    remediation: 'Answer with a general message and a request id, and keep the trace in the log.',
  },
  versionBanner: {
    title: 'Responses name the server and its version',
    impact: 'informational',
    probability: 'informational',
    description: 'Every response carries `Server` and `X-Powered-By` headers with exact versions.',
    risks: 'None by itself. It saves an attacker some guessing.',
    remediation: 'Remove both headers at the load balancer.',
  },
  openRedirect: {
    title: 'Open redirect after sign-in',
    impact: 'low',
    probability: 'medium',
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:R/S:C/C:N/I:L/A:N',
    description: 'The `next` parameter takes any URL that starts with two slashes.',
    risks: "A phishing link can begin on the company's own domain.",
    remediation: 'Resolve `next` against the site, and refuse it unless the origin is unchanged.',
  },
  formulaExport: {
    title: 'Formula injection in the bookings export',
    impact: 'medium',
    probability: 'medium',
    description: 'A consignee name that starts with `=` reaches the exported CSV unchanged.',
    risks: "A customer's text runs as a formula in the spreadsheet of whoever opens the export.",
    remediation: 'Prefix cells that start with `=`, `+`, `-` or `@` with an apostrophe.',
  },
} satisfies Record<string, SampleWriteUp>;
