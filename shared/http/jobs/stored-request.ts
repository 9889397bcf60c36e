import { buffer, json } from 'node:stream/consumers';
import { conflict } from '../../domain/failure.ts';
import type { JobRef } from '../../domain/job.ts';
import { findObject, putObject } from '../../files/bucket.ts';
import { jobFolder } from '../../files/transient.ts';
import { bytesOf } from '../../files/uploaded.ts';
import type { Body, Request } from '../request.ts';

/** All that it takes to send a request through the pipeline again. The caller is looked up anew, and no key is kept. */
interface StoredRequest {
  request: Omit<Request, 'caller' | 'bytes'>;
  body: Omit<Body, 'file'>;
  file?: { name: string; contentType: string };
}

const keysOf = (job: JobRef) => ({ request: `${jobFolder(job)}request`, file: `${jobFolder(job)}file` });

export async function storeRequest(job: JobRef, request: Request, { file, ...body }: Body): Promise<void> {
  const { caller, bytes, headers, ...rest } = request;
  const stored: StoredRequest = {
    request: { ...rest, headers: { 'idempotency-key': headers['idempotency-key'] } },
    body,
    file: file && { name: file.name, contentType: file.contentType },
  };
  if (file) await putObject(keysOf(job).file, bytesOf(file));
  await putObject(keysOf(job).request, JSON.stringify(stored));
}

async function bytesAt(key: string) {
  const found = await findObject(key);
  if (!found) throw conflict('What was sent for this job has since been erased. Please send it again.');
  return found.bytes;
}

export async function loadRequest(job: JobRef): Promise<{ request: Omit<Request, 'caller'>; body: Body }> {
  const { request, body, file } = (await json(await bytesAt(keysOf(job).request))) as StoredRequest;
  const content = file && (await buffer(await bytesAt(keysOf(job).file)));
  return {
    request: { ...request, bytes: async () => Buffer.alloc(0) },
    body: { ...body, file: file && content && { ...file, size: content.length, content } },
  };
}
