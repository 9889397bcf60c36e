import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import {
  CopyObjectCommand,
  DeleteObjectCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectVersionsCommand,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { unavailable } from '../domain/failure.ts';
import { lazy } from '../runtime/lazy.ts';
import { setting } from '../runtime/settings.ts';
import { waitMs } from '../runtime/waits.ts';

export const s3 = lazy(
  () =>
    new S3Client({
      // By default the SDK adds checksums that break presigned links.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      // The limit is on silence, since a large file may take minutes.
      requestHandler: { connectionTimeout: 5000, socketTimeout: waitMs('bucket') },
    }),
);

export const locate = (key: string) => ({ Bucket: setting('bucketName'), Key: key });

function fail(error: unknown): never {
  throw unavailable(error);
}

function failUnlessMissing(error: unknown): undefined {
  const isMissing = error instanceof Error && (error.name === 'NoSuchKey' || error.name === 'NotFound');
  return isMissing ? undefined : fail(error);
}

export async function putObject(key: string, body: string | Uint8Array): Promise<void> {
  await s3()
    .send(new PutObjectCommand({ ...locate(key), Body: body }))
    .catch(fail);
}

export async function copyObject(from: string, to: string): Promise<void> {
  const CopySource = [setting('bucketName'), ...from.split('/')].map(encodeURIComponent).join('/');
  await s3()
    .send(new CopyObjectCommand({ ...locate(to), CopySource }))
    .catch(fail);
}

async function* chunksOf(body: unknown): AsyncIterable<Uint8Array> {
  try {
    if (body instanceof Readable) yield* body;
  } catch (error) {
    fail(error);
  }
}

/** Read `bytes` at least in part, or call `close`. Otherwise the connection stays open. */
export async function findObject(key: string) {
  const found = await s3()
    .send(new GetObjectCommand(locate(key)))
    .catch(failUnlessMissing);
  if (!found) return undefined;
  const { Body, ContentLength: size = 0 } = found;
  return { size, bytes: chunksOf(Body), close: () => Body instanceof Readable && Body.destroy() };
}

export async function streamObject(key: string): Promise<AsyncIterable<Uint8Array>> {
  const found = await findObject(key);
  return found?.bytes ?? fail(new Error('An object is missing'));
}

export const readObject = async (key: string): Promise<Buffer> => buffer(await streamObject(key));

export async function describeObject(key: string) {
  const found = await s3()
    .send(new HeadObjectCommand(locate(key)))
    .catch(failUnlessMissing);
  return found && { contentType: found.ContentType, metadata: found.Metadata ?? {}, storedAt: found.LastModified };
}

/** Hides the object. Its bytes stay as an old version, for as long as a restored table could point to them. */
export async function deleteObject(key: string): Promise<void> {
  await s3()
    .send(new DeleteObjectCommand(locate(key)))
    .catch(fail);
}

/** Every version and delete marker under a prefix, a page at a time. */
export async function* versionsUnder(prefix: string): AsyncIterable<{ Key?: string; VersionId?: string }[]> {
  let from = {};
  for (;;) {
    const command = new ListObjectVersionsCommand({ Bucket: setting('bucketName'), Prefix: prefix, ...from });
    const page = await s3().send(command).catch(fail);
    yield [...(page.Versions ?? []), ...(page.DeleteMarkers ?? [])].map(({ Key, VersionId }) => ({ Key, VersionId }));
    if (!page.IsTruncated) return;
    from = { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker };
  }
}

/** Removes every version of every object under a prefix, for good. */
export async function eraseObjects(prefix: string): Promise<void> {
  for await (const versions of versionsUnder(prefix)) {
    if (versions.length === 0) continue;
    const Objects = versions.map(({ Key, VersionId }) => ({ Key, VersionId }));
    const command = new DeleteObjectsCommand({ Bucket: setting('bucketName'), Delete: { Objects, Quiet: true } });
    const { Errors = [] } = await s3().send(command).catch(fail);
    if (Errors.length > 0) fail(new Error('Some objects were not deleted'));
  }
}
