import { readFileSync } from 'node:fs';
import { GATEWAY_ERRORS } from '../../../shared/contract/gateway-errors.ts';
import { BASE_PATH } from '../../../shared/contract/route.ts';
import { INVALID_MESSAGE } from '../../../shared/domain/failure.ts';
import { inDigits, LIMITS } from '../../../shared/domain/limits.ts';
import { LARGE_UPLOAD } from '../../../shared/files/layout.ts';
import { UPLOAD_HEADERS } from '../api/large-upload.ts';

const IDEMPOTENCY_KEY_CHARACTERS = 255;
/** What S3's 2 KB of metadata leaves beside the longest idempotency key and both names. */
const TARGET_CHARACTERS = 1700;

const invalid = (field: string, sentence: string) => ({
  status: 422,
  body: { success: false, message: INVALID_MESSAGE, errors: { [field]: [sentence] } },
});

const RULES = {
  pages: { '/': '/index.html', '/docs': '/docs.html' },
  uploadPath: BASE_PATH + LARGE_UPLOAD.path,
  // A CloudFront Function names headers in lower case.
  uploadHeaders: Object.fromEntries(
    Object.entries(UPLOAD_HEADERS).map(([name, { from }]) => [name, from.toLowerCase()]),
  ),
  bodyBytes: LIMITS.jsonBodyBytes,
  directUploadBytes: LIMITS.directUploadBytes,
  gatewayBytes: 10 * 1024 * 1024,
  idempotencyKeyCharacters: IDEMPOTENCY_KEY_CHARACTERS,
  targetCharacters: TARGET_CHARACTERS,
  refusals: {
    bodyTooLarge: GATEWAY_ERRORS.bodyTooLarge,
    fileTooLarge: GATEWAY_ERRORS.fileTooLarge,
    badIdempotencyKey: invalid(
      'Idempotency-Key',
      `The Idempotency-Key of a large upload must be at most ${IDEMPOTENCY_KEY_CHARACTERS} printable ASCII characters.`,
    ),
    targetTooLong: invalid(
      'url',
      `The path and query of a large upload must not be longer than ${inDigits(TARGET_CHARACTERS)} characters, once encoded.`,
    ),
  },
};

/** The CloudFront Function as it is deployed: a script that defines `handler(event)`, for API and portal alike. */
export function viewerRequestSource(): string {
  const code = readFileSync(new URL('./viewer-request.js', import.meta.url), 'utf8');
  return `const RULES = ${JSON.stringify(RULES)};\n${code}`;
}

const contentSecurityPolicy = (filesOrigin: string) =>
  [
    "default-src 'self'",
    `img-src 'self' data: ${filesOrigin}`,
    `connect-src 'self' ${filesOrigin}`,
    // For the API viewer. The portal's own page takes it back.
    "style-src-attr 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');

/** Sent with every file of the portal. `filesOrigin` is the data bucket's, which holds previews and exports and takes large files. */
export const portalHeaders = (filesOrigin: string) =>
  ({
    'Content-Security-Policy': contentSecurityPolicy(filesOrigin),
    'Strict-Transport-Security': 'max-age=63072000',
    'X-Content-Type-Options': 'nosniff',
    'X-Frame-Options': 'DENY',
    'Referrer-Policy': 'no-referrer',
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Permissions-Policy': 'camera=(), geolocation=(), microphone=()',
  }) as const;
