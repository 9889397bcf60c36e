import { DeleteObjectCommand, ListObjectVersionsCommand, paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { describeObject, locate, s3 } from '../../files/bucket.ts';
import { FOLDERS } from '../../files/layout.ts';
import { setting } from '../../runtime/settings.ts';
import { decode } from '../table/items.ts';
import type { Shape } from '../table/shape.ts';
import type { RawItem } from './raw-items.ts';

export async function storedFileKeys(): Promise<Set<string>> {
  const keys = new Set<string>();
  const input = { Bucket: setting('bucketName'), Prefix: FOLDERS.data };
  for await (const { Contents = [] } of paginateListObjectsV2({ client: s3() }, input)) {
    for (const { Key = '' } of Contents) keys.add(Key);
  }
  return keys;
}

/** Nothing if the document was kept in a file, and that file is gone. */
export async function decodeIfThere<Doc>(kind: { shape: Shape<Doc> }, item: RawItem): Promise<Doc | undefined> {
  if (typeof item.object === 'string' && !(await describeObject(item.object))) return undefined;
  return decode(kind, item);
}

/** Brings back a deleted file if the bucket still has it as an old version, and says whether it had. */
export async function undelete(key: string): Promise<boolean> {
  const listing = new ListObjectVersionsCommand({ Bucket: setting('bucketName'), Prefix: key });
  const { Versions = [], DeleteMarkers = [] } = await s3().send(listing);
  if (!Versions.some(({ Key }) => Key === key)) return false;
  for (const { VersionId } of DeleteMarkers.filter(({ Key }) => Key === key)) {
    await s3().send(new DeleteObjectCommand({ ...locate(key), VersionId }));
  }
  return true;
}
