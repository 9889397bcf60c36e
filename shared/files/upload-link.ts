import { PutObjectCommand } from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { locate, s3 } from './bucket.ts';

/** The sending must begin within this time. A link cannot outlive the credentials of the function that signed it. */
const LIFETIME_SECONDS = 3600;

/** A link that needs no key. The length is signed, so S3 refuses a body of any other. */
export function uploadLink(key: string, size: number): Promise<string> {
  return getSignedUrl(s3(), new PutObjectCommand({ ...locate(key), ContentLength: size }), {
    expiresIn: LIFETIME_SECONDS,
  });
}
