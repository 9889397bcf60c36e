import { matchPath } from '../../shared/contract/match-path.ts';
import { BASE_PATH, type Route } from '../../shared/contract/route.ts';
import { uploadRoutes as routes } from '../../shared/contract/uploads.ts';
import { notFound } from '../../shared/domain/failure.ts';
import { after, DAY } from '../../shared/domain/time.ts';
import { describeObject, readObject } from '../../shared/files/bucket.ts';
import { FOLDERS, LARGE_UPLOAD } from '../../shared/files/layout.ts';
import { handle } from '../../shared/http/handler.ts';
import { queryFrom } from '../../shared/http/request.ts';

/** The upload route that a path and query were meant for. They come from the caller, and are authorized like any. */
function destinationOf(encodedTarget = '') {
  const target = new URLSearchParams(`target=${encodedTarget}`).get('target') ?? '';
  const [path = '', search] = target.split(/\?(.*)/s);
  const query = new URLSearchParams(search);
  const uploadPaths = Object.values<Route>(routes).flatMap((route) => (route.upload ? [BASE_PATH + route.path] : []));
  const match = matchPath(uploadPaths, path);
  if (!match) throw notFound('Route');
  const values = queryFrom([...query.keys()].map((name) => [name, query.getAll(name)]));
  return { resource: match.declared, path, params: match.variables, query: values };
}

/** Rebuilds the request whose body the gateway stored. The object's key holds its owner, so nobody else finds it. */
export const finishUpload = handle(routes.finishUpload, {
  async run({ request, caller, now }) {
    const { upload_id = '' } = request.params;
    const key = `${FOLDERS.uploads}${caller.id}/${upload_id}`;
    const upload = /^[\w-]{1,64}$/.test(upload_id) ? await describeObject(key) : undefined;
    // It must not outlive the receipt that keeps it from being imported twice.
    if (!upload?.storedAt || after(upload.storedAt.toISOString(), DAY) <= now) throw notFound('Upload');

    const { target, idempotencyKey } = LARGE_UPLOAD.metadata;
    const headers = {
      'content-type': upload.contentType,
      prefer: request.headers.prefer,
      'idempotency-key': upload.metadata[idempotencyKey] || `upload ${upload_id}`,
    };
    return {
      forward: {
        ...request,
        ...destinationOf(upload.metadata[target]),
        method: 'POST',
        headers,
        bytes: () => readObject(key),
      },
    };
  },
});
