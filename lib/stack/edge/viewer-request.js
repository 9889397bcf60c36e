// Runs on cloudfront-js-2.0, which lacks modules, destructuring and optional chaining. `source.ts` supplies RULES.
// biome-ignore-all lint/correctness/noUnusedVariables: CloudFront calls `handler` by its name.

function handler(event) {
  const request = event.request;
  if (!request.uri.startsWith('/api/')) {
    request.uri = RULES.pages[request.uri] || request.uri;
    return request;
  }

  Object.values(RULES.uploadHeaders).forEach((name) => {
    delete request.headers[name];
  });
  const refusal = refusalOf(request);
  if (refusal) return answer(refusal, event.context.requestId);

  if (isLargeUpload(request)) {
    const key = header(request, 'idempotency-key');
    if (key) request.headers[RULES.uploadHeaders.idempotencyKey] = { value: key };
    request.headers[RULES.uploadHeaders.contentType] = { value: header(request, 'content-type') };
    request.headers[RULES.uploadHeaders.target] = { value: targetOf(request) };
    request.uri = RULES.uploadPath;
    request.querystring = {};
  }
  return request;
}

function header(request, name) {
  const found = request.headers[name];
  return found ? found.value : '';
}

// A chunked request states no length and counts as small. The gateway refuses it if it is not.
function lengthOf(request) {
  return Number(header(request, 'content-length'));
}

function isUpload(request) {
  return request.method === 'POST' && /^\s*multipart\/form-data\s*(;|$)/i.test(header(request, 'content-type'));
}

function isLargeUpload(request) {
  return isUpload(request) && lengthOf(request) > RULES.directUploadBytes;
}

function refusalOf(request) {
  if (!isUpload(request)) return lengthOf(request) > RULES.bodyBytes ? RULES.refusals.bodyTooLarge : null;
  if (!isLargeUpload(request)) return null;
  if (lengthOf(request) > RULES.gatewayBytes) return RULES.refusals.fileTooLarge;

  // These two become S3 metadata, which takes only ASCII, and 2 KB in all.
  const key = header(request, 'idempotency-key');
  if (key.length > RULES.idempotencyKeyCharacters || /[^ -~]/.test(key)) return RULES.refusals.badIdempotencyKey;
  if (targetOf(request).length > RULES.targetCharacters) return RULES.refusals.targetTooLong;
  return null;
}

// CloudFront hands over the path and the query still encoded, as the caller sent them.
function targetOf(request) {
  const pairs = [];
  Object.keys(request.querystring).forEach((name) => {
    const parameter = request.querystring[name];
    (parameter.multiValue || [parameter]).forEach((entry) => {
      pairs.push(`${name}=${entry.value}`);
    });
  });
  return encodeURIComponent(pairs.length > 0 ? `${request.uri}?${pairs.join('&')}` : request.uri);
}

function answer(refusal, requestId) {
  return {
    statusCode: refusal.status,
    headers: {
      'content-type': { value: 'application/json' },
      'cache-control': { value: 'no-store' },
      'x-request-id': { value: requestId },
    },
    body: { encoding: 'text', data: JSON.stringify(refusal.body) },
  };
}
