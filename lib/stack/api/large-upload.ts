import { GATEWAY_ERRORS } from '../../../shared/contract/gateway-errors.ts';
import { BASE_PATH } from '../../../shared/contract/route.ts';
import { FOLDERS, LARGE_UPLOAD } from '../../../shared/files/layout.ts';
import { INTEGRATION, type Operation, type Wiring } from './body-types.ts';
import { mappedResponse } from './gateway-responses.ts';

/**
 * The headers that go on to S3. All others, the key among them, stay behind. A mapping goes by exact case, so each is
 * one that the edge has set, spelt as CloudFront sends those. A caller's own may be spelt in any way.
 */
export const UPLOAD_HEADERS = {
  contentType: { from: 'X-Assay-Content-Type', to: 'Content-Type' },
  target: { from: 'X-Assay-Target', to: `x-amz-meta-${LARGE_UPLOAD.metadata.target}` },
  idempotencyKey: { from: 'X-Assay-Idempotency-Key', to: `x-amz-meta-${LARGE_UPLOAD.metadata.idempotencyKey}` },
};

/** A header mapping cannot join a path and an id, but the body's template can. */
const SET_LOCATION = `#set($context.responseOverride.header.Location = "${BASE_PATH}${LARGE_UPLOAD.path}/$context.requestId")\n`;

const TEXT = { schema: { type: 'string' } } as const;

/** The gateway itself puts a body into the bucket, since no function could take it. */
export function largeUploadOperation({ bucketUri, uploadRoleArn }: Wiring): Operation {
  const { uploadStored, unavailable } = GATEWAY_ERRORS;
  const forwarded = Object.values(UPLOAD_HEADERS);
  const mappings = forwarded.map(({ from, to }) => [
    `integration.request.header.${to}`,
    `method.request.header.${from}`,
  ]);
  return {
    parameters: forwarded.map(({ from }) => ({ name: from, in: 'header', required: false, ...TEXT })),
    responses: {
      [uploadStored.status]: { description: 'Stored', headers: { 'X-Request-Id': TEXT, Location: TEXT } },
      [unavailable.status]: { description: 'Not stored', headers: { 'X-Request-Id': TEXT, 'Retry-After': TEXT } },
    },
    [INTEGRATION]: {
      type: 'aws',
      httpMethod: 'PUT',
      uri: `${bucketUri}/${FOLDERS.uploads}{user}/{request}`,
      credentials: uploadRoleArn,
      passthroughBehavior: 'when_no_match',
      requestParameters: {
        'integration.request.path.user': 'context.authorizer.principalId',
        'integration.request.path.request': 'context.requestId',
        ...Object.fromEntries(mappings),
      },
      // The failure is the default, so that nothing but S3's 200 becomes a redirect.
      responses: {
        200: mappedResponse(uploadStored, 'method.response', SET_LOCATION),
        default: mappedResponse(unavailable, 'method.response'),
      },
    },
  };
}
