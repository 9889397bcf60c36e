import { PNG } from 'pngjs';
import type { ReportEvidence, ReportFinding, ReportSource } from '../../../functions/render/report-source.ts';
import { BLANK_FINDING, BLANK_STATE } from '../../../shared/domain/finding.ts';
import { DEFAULT_REPORT_OPTIONS, type ReportOptions } from '../../../shared/domain/report.ts';
import { DEFAULT_SETTINGS } from '../../../shared/domain/settings.ts';

export const aFile = (bytes: Uint8Array, fields: Partial<ReportEvidence> = {}): ReportEvidence => ({
  id: 1,
  filename: 'shot.png',
  caption: null,
  size: bytes.length,
  is_image: true,
  read: async () => bytes,
  ...fields,
});

export function aFinding(fields: Partial<ReportFinding> = {}): ReportFinding {
  return {
    ...BLANK_FINDING,
    ...BLANK_STATE,
    id: 1,
    uuid: '00000000-0000-4000-8000-000000000001',
    number: 1,
    order: 1,
    title: 'Weak password policy',
    impact: 'medium',
    probability: 'medium',
    status: 'done',
    author: { id: 1, name: 'Tester' },
    version: 1,
    created_at: '2026-03-02T09:00:00.000Z',
    updated_at: '2026-03-02T09:00:00.000Z',
    category_names: [],
    evidence: [],
    retests: [],
    ...fields,
  };
}

export function aSource(
  findings: Partial<ReportFinding>[] = [],
  project: Partial<ReportSource['project']> = {},
  options: Partial<ReportOptions> = {},
): ReportSource {
  return {
    firm: { ...DEFAULT_SETTINGS, firm_name: 'Example Security', logo: null },
    options: { ...DEFAULT_REPORT_OPTIONS, ...options },
    project: {
      name: 'Web shop penetration test',
      description: null,
      start_date: '2026-03-02',
      end_date: '2026-03-13',
      executive_summary: null,
      scope: { in_scope: ['https://shop.example.com'], out_of_scope: ['mail.example.com'] },
      type: 'Web application',
      testers: ['Lead Tester'],
      sections: [],
      evidence: [],
      ...project,
    },
    client: { name: 'Example Retail Ltd', contact: null },
    author: 'Report Author',
    date: '2026-03-16',
    isSelection: false,
    findings: findings.map((fields, index) => aFinding({ number: index + 1, ...fields })),
  };
}

/** Something like a browser window with a table in it. */
export function aScreenshot(width: number, height: number, options: Parameters<typeof PNG.sync.write>[1] = {}): Buffer {
  const image = new PNG({ width, height });
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) image.data.set([...colorAt(x / width, y / height), 255], 4 * (y * width + x));
  }
  return PNG.sync.write(image, { filterType: 2, ...options });
}

function colorAt(across: number, down: number): number[] {
  if (down < 0.14) return across > 0.1 && across < 0.9 && down > 0.04 && down < 0.1 ? [255, 255, 255] : [60, 72, 88];
  const row = Math.floor(down * 18);
  const isText =
    row > 3 && row < 17 && row % 2 === 0 && (across * 4) % 1 > 0.15 && (across * 4) % 1 < 0.6 + (row % 3) / 8;
  if (!isText) return [250, 251, 252];
  return row === 10 ? [207, 58, 30] : [190, 198, 208];
}

/** A report with a little of everything. All of it is invented. */
export function showcase(): ReportSource {
  const injection: Partial<ReportFinding> = {
    title: 'SQL injection in the order search',
    impact: 'critical',
    probability: 'high',
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H',
    cvss_score: 8.8,
    remediation_stage: 'in_progress',
    category_names: ['Injection'],
    affected_hosts: [
      { endpoint: 'https://shop.example.com/orders/search', port: 443, protocol: 'tcp', description: null },
    ],
    description:
      'The `q` parameter is joined into a database query as it was typed. Any signed-in customer can read ' +
      '**every order in the shop**, with names and delivery addresses.',
    http_excerpts: 'GET /orders/search?q=%27+OR+1%3D1-- HTTP/1.1\r\nHost: shop.example.com\r\n\r\nHTTP/1.1 200 OK',
    evidence: [aFile(aScreenshot(1400, 330), { caption: "Other customers' orders in the results" })],
    remediation:
      '1. Pass `q` to the database as a bound parameter.\n2. Give the shop a database account that reads only its own tables.',
  };
  const cookies: Partial<ReportFinding> = {
    title: 'Session cookies lack protective attributes',
    affected_hosts: ['shop.example.com', 'api.example.com'].map((endpoint) => ({
      endpoint,
      port: null,
      protocol: null,
      description: null,
    })),
    description: [
      '# Cookies seen',
      '| Cookie | Secure | Lifetime in days | Purpose |\n|---|:-:|--:|---|\n| `sid` | No | 30 | Keeps a customer signed in |\n| `lang` | Yes | 365 | Ελληνικά, Русский, Tiếng Việt |',
      '> A cookie without *Secure* also travels over ~~HTTPS~~ plain HTTP.\n>\n> See [the guide](https://docs.example.com/cookies).',
      '- Set on sign-in\n  - by the shop\n  - by the API\n- Never renewed',
    ].join('\n\n'),
    poc: `Open https://shop.example.com/sign-in?next=${'%2Faccount%2Forders'.repeat(12)} and run:\n\n\`\`\`js\nfor (const cookie of document.cookie.split(';')) {\n\tconsole.log(cookie);\n}\n\`\`\``,
    evidence: [aFile(aScreenshot(40, 40).subarray(0, 60), { filename: 'cut-short.png' })],
    due_date: '2026-05-01',
  };
  const minor: Partial<ReportFinding> = {
    title: 'The server names its version',
    impact: 'low',
    probability: 'low',
    description: 'See the `Server` header.',
  };
  return aSource([injection, cookies, minor], {
    description: 'A grey-box test of the shop and its API, with two customer accounts.',
    executive_summary:
      'The shop is well kept, with **one critical exception**: customers can read each other’s orders.',
  });
}
