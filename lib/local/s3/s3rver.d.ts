/** The part of the package that is used here. It ships no types. */
declare module '@20minutes/s3rver' {
  import type { IncomingMessage, ServerResponse } from 'node:http';
  import type { Readable } from 'node:stream';

  export interface StoredObject {
    key: string;
    size: number;
    lastModifiedDate: Date;
    metadata: { etag: string };
  }

  export interface Store {
    getResourcePath(bucket: string, key: string | undefined, resource: string): string;
    putBucket(bucket: string): Promise<unknown>;
    listObjects(bucket: string, options: { prefix: string }): Promise<{ objects: StoredObject[] }>;
    putContent(path: string, content: Buffer | Readable): Promise<[size: number, md5: string]>;
    deleteObject(bucket: string, key: string): Promise<void>;
  }

  export default class S3rver {
    constructor(options: {
      directory: string;
      silent: boolean;
      vhostBuckets: boolean;
      allowMismatchedSignatures: boolean;
    });
    store: Store;
    callback(): (request: IncomingMessage, response: ServerResponse) => Promise<void>;
  }
}
