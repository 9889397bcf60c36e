import type { Fetch } from '../../shared/api-client/exchange.ts';

/** Sends a file with XMLHttpRequest, since fetch does not report an upload's progress. */
export const browserFetch: Fetch = (url, { onSent, ...init }) => {
  const { method = 'GET', headers, body, signal } = init;
  if (!onSent || !(body instanceof FormData || body instanceof Blob)) return fetch(url, { ...init, cache: 'no-store' });

  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onSent(loaded / total);
    request.onloadend = () => {
      const { status, responseText } = request;
      if (status === 0) reject(new TypeError('The upload got no answer.'));
      else resolve(new Response(responseText || null, { status }));
    };
    signal?.addEventListener('abort', () => request.abort());
    request.send(body);
  });
};
