import { setTimeout as sleep } from 'node:timers/promises';
import { dataOf } from './builders.ts';
import type { Caller } from './caller.ts';
import type { TestInstance } from './instance.ts';

export const ASYNC = { prefer: 'respond-async' };

const LONG_AGO = new Date(0).toISOString();

/** Waits for `probe` to give something. The test's own timeout ends a wait in vain. */
export async function until<Value>(probe: () => Value | Promise<Value>) {
  for (;;) {
    const value = await probe();
    if (value) return value;
    await sleep(15);
  }
}

export const startUpload = (api: Caller, path: string, content: string, headers = {}) =>
  api.upload(path, content, 'upload.csv', { headers: { ...ASYNC, ...headers } });

export function endOf(api: Caller, id: string) {
  return until(async () => {
    const job = await dataOf(api.get(`/jobs/${id}`));
    return job.result && job;
  });
}

/** The result of the job that a request was answered with. */
export const resultOf = async (api: Caller, sent) => (await endOf(api, (await dataOf(sent, 202)).id)).result;

/** Announces a file, and sends its bytes. */
export async function sendFile(api: Caller, content: string | Buffer, filename = 'capture.bin', fields = {}) {
  const body = Buffer.from(content);
  const file = await dataOf(api.post('/files', { filename, size: body.length, ...fields }), 201);
  const { status } = await fetch(file.url, { method: 'PUT', headers: file.headers, body });
  if (status !== 200) throw new Error(`The bucket answered ${status}.`);
  return file;
}

/** Changes the documents of the items that match, as the passing of time would. */
export async function rewrite({ table }: TestInstance, isWanted: (item) => boolean, change: (doc) => object) {
  for (const item of (await table.items()).filter(isWanted)) {
    const doc = JSON.parse(item.doc);
    await table.put({ ...item, doc: JSON.stringify({ ...doc, ...change(doc) }) });
  }
}

/** Lets a job's lease, or its export's hour, run out, and has the sweep notice. */
export async function lapse(assay: TestInstance, id: string) {
  await rewrite(
    assay,
    ({ pk, sk }) => pk === 'open-jobs' && sk.endsWith(id),
    () => ({ due_at: LONG_AGO }),
  );
  await assay.sweep();
}
