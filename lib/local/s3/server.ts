import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Listener, listenOnLoopback, type Service } from '../loopback.ts';
import { listObjects, listVersions } from './listing.ts';
import { makeSafe } from './safe-store.ts';

/** As the stack's bucket has it. */
const CORS = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Methods': 'GET, PUT',
  'Access-Control-Allow-Headers': '*',
};

/** Serves one bucket from `folder`. s3rver is slow to load and most requests need no file, so it loads on first use. */
export function startS3(folder: string, bucket: string): Promise<Service> {
  let loading: Promise<Listener> | undefined;
  return listenOnLoopback(async (request, response) => {
    loading ??= loadServer(folder, bucket);
    const listener = await loading;
    await listener(request, response);
  });
}

async function loadServer(directory: string, bucket: string): Promise<Listener> {
  const { default: S3rver } = await import('@20minutes/s3rver');
  const server = new S3rver({ directory, silent: true, vhostBuckets: false, allowMismatchedSignatures: true });
  makeSafe(server.store);
  await server.store.putBucket(bucket);
  const serveOthers = server.callback();

  return async (request, response) => {
    if (request.method === 'OPTIONS') return void response.writeHead(200, CORS).end();
    response.setHeaders(new Map(Object.entries(CORS)));
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://s3');
    // s3rver cannot abort a multipart upload.
    const uploadId = request.method === 'DELETE' && /^\w+$/.exec(searchParams.get('uploadId') ?? '')?.[0];
    if (uploadId) {
      await rm(join(server.store.getResourcePath(bucket, undefined, 'uploads'), uploadId), {
        recursive: true,
        force: true,
      });
      return void response.writeHead(204).end();
    }
    const isListing = request.method === 'GET' && [`/${bucket}`, `/${bucket}/`].includes(pathname);
    if (!isListing) return serveOthers(request, response);

    const list = searchParams.has('versions') ? listVersions : listObjects;
    const xml = await list(server.store, bucket, searchParams);
    response.writeHead(200, { 'content-type': 'application/xml' }).end(xml);
  };
}
