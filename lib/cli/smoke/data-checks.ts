import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { LIMITS } from '../../../shared/domain/limits.ts';
import { REPORT_FORMATS } from '../../../shared/domain/report.ts';
import { sha256 } from '../../../shared/domain/secrets.ts';
import { csvOf, importRows, sampleFinding } from '../sample-findings.ts';
import { type Bench, bytesOf, type Checks, ensure, ensureRefusal, probe } from './check.ts';

const LAMBDA_ANSWER_BYTES = 6 * 1024 * 1024;
const SIGNATURES = { docx: 'PK', pdf: '%PDF' };

const Listed = z.object({ data: z.array(z.object({ uuid: z.string() })) });

const Stored = z.object({ data: z.object({ id: z.int(), sha256: z.string() }) });
const DryRun = z.object({ data: z.object({ imported_findings: z.array(z.object({ uuid: z.null() })).nonempty() }) });

function formWith(content: string | Buffer<ArrayBuffer>, filename: string): FormData {
  const form = new FormData();
  form.set('file', new File([content], filename));
  return form;
}

/** As curl sends it: the client would take a large file straight to the bucket, and so leave the gateway's part out. */
async function postForm({ api }: Bench, path: string, form: FormData): Promise<unknown> {
  const response = await probe(api, 'POST', path, form);
  if (!response.ok) throw new Error(`The upload got ${response.status}: ${(await response.text()).slice(0, 200)}`);
  return response.json();
}

async function ensureKept({ api, findingUuid }: Bench, stored: z.output<typeof Stored>, bytes: Buffer): Promise<void> {
  ensure(stored.data.sha256 === sha256(bytes), 'The file was changed on its way in.');
  const path = { finding_uuid: findingUuid, evidence_id: stored.data.id };
  ensure(
    bytes.equals(await bytesOf(await api.download('downloadEvidence', { path }))),
    'The file was changed on its way out.',
  );
}

const upload = (size: number) => async (bench: Bench) => {
  const bytes = randomBytes(size);
  const stored = await postForm(bench, `/findings/${bench.findingUuid}/evidence`, formWith(bytes, 'smoke.bin'));
  await ensureKept(bench, Stored.parse(stored), bytes);
};

/** 7 MB that compress badly, and are short enough for lists to show. */
function largeRows() {
  const row = (index: number) => ({ ...sampleFinding(index), description: randomBytes(72_000).toString('base64') });
  return Array.from({ length: 73 }, (_, index) => row(index));
}

export const dataChecks: Checks = {
  async 'An edit of 1 MB is there at the next read'({ api, projectUuid }) {
    const made = await api.call('createFinding', { path: { project_uuid: projectUuid }, body: sampleFinding(1) });
    const { uuid } = made.data;
    const path = { finding_uuid: uuid };
    const poc = 'Aé€😀'.repeat(LIMITS.longTextBytes / 10);
    await api.call('updateFinding', { path, body: { poc } });
    const { data: read } = await api.call('getFinding', { path });
    ensure(read.poc === poc, 'The text came back changed.');
    await api.call('deleteFinding', { path });
    await ensureRefusal(probe(api, 'GET', `/findings/${uuid}`), 404);
  },

  async 'Teams, templates, reference lists and the audit log answer'({ api }) {
    const routes = ['listTeamsByPage', 'listTemplates', 'listCategories', 'listAuditLog'] as const;
    for (const route of routes) await api.call(route, { query: { per_page: 1 } });
  },

  async 'Word and PDF reports are made, as jobs'({ api, projectUuid }) {
    for (const format of REPORT_FORMATS) {
      const path = { project_uuid: projectUuid };
      const { data: report } = await api.call('createReport', { path, body: { format, include_drafts: true } });
      const bytes = await bytesOf(await api.download('downloadReport', { path: { ...path, report_id: report.id } }));
      const isSound = sha256(bytes) === report.sha256 && bytes.toString('latin1', 0, 4).startsWith(SIGNATURES[format]);
      ensure(isSound, `The ${format} report is damaged.`);
    }
  },

  'An upload of 1 KB comes back unchanged': upload(1000),
  'An upload of 5 MB comes back unchanged': upload(5_000_000),
  'An upload of 10 MB comes back unchanged': upload(LIMITS.fileBytes),

  async 'A file of 11 MB goes straight to the bucket, and comes back unchanged'(bench) {
    const bytes = randomBytes(11_000_000);
    const input = { path: { finding_uuid: bench.findingUuid }, file: new File([bytes], 'smoke.bin') };
    await ensureKept(bench, await bench.api.call('addEvidence', input), bytes);
  },

  async 'An upload over the limit gets 422'({ api, findingUuid }) {
    const form = formWith(Buffer.alloc(11_000_000), 'smoke.bin');
    await ensureRefusal(probe(api, 'POST', `/findings/${findingUuid}/evidence`, form), 422);
  },

  async 'A dry run of 7 MB stores nothing'(bench) {
    const path = `/projects/${bench.projectUuid}/findings/import-csv?dry_run=true`;
    const result = await postForm(bench, path, formWith(csvOf(largeRows()), 'smoke.csv'));
    ensure(DryRun.safeParse(result).success, 'The query was lost on the way, and the rows were stored.');
  },

  async 'An import of 7 MB is stored, and a list over 6 MB is never cut'({ api, projectUuid, streaming }) {
    const uuids = await importRows(api, projectUuid, largeRows());
    const response = await probe(api, 'GET', `/projects/${projectUuid}/findings`);
    const text = await response.text();
    if (!streaming)
      return ensure(!response.ok && text.includes('per_page'), 'The list was not refused with advice to page.');

    ensure(
      response.ok,
      `The list got ${response.status}: ${text.slice(0, 200)} (Is streaming off? See --no-streaming.)`,
    );
    ensure(Buffer.byteLength(text) > LAMBDA_ANSWER_BYTES, 'The list is shorter than what was imported.');
    const listed = new Set(Listed.parse(JSON.parse(text)).data.map(({ uuid }) => uuid));
    ensure(
      uuids.every((uuid) => listed.has(uuid)),
      'The list lacks findings that were imported.',
    );
  },
};
