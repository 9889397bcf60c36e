import { BASE_PATH } from '../../shared/contract/route.ts';

// Describing the API and compiling its schemas takes a second, which only the first test file should pay.
const { checkResponse } = await importLasting(new URL('check-response.ts', import.meta.url));

type HeaderValues = Record<string, string>;

export interface SendOptions {
  json?: unknown;
  body?: RequestInit['body'];
  headers?: HeaderValues;
  redirect?: RequestInit['redirect'];
}

export type Caller = ReturnType<typeof callerFor>;
export type ApiResponse = Awaited<ReturnType<typeof readResponse>>;

/** The API as the holder of one key sees it. Paths leave out the base path. Redirects are followed. */
export function callerFor(baseUrl: string, key?: string) {
  async function send(method: string, path: string, { json, body, headers, redirect }: SendOptions = {}) {
    const allHeaders = new Headers();
    if (key) allHeaders.set('authorization', `Bearer ${key}`);
    if (json !== undefined) allHeaders.set('content-type', 'application/json');
    for (const [name, value] of Object.entries(headers ?? {})) allHeaders.set(name, value);

    const url = `${baseUrl}${BASE_PATH}${path}`;
    const content = json === undefined ? body : JSON.stringify(json);
    const answer = await fetch(url, { method, headers: allHeaders, body: content, redirect, duplex: 'half' });
    const isDownload = !answer.url.startsWith(baseUrl);
    const response = await readResponse(answer, isDownload);
    if (!isDownload) checkResponse({ method, path }, response);
    return response;
  }

  const withJson = (method: string) => (path: string, json?: unknown, headers?: HeaderValues) =>
    send(method, path, { json, headers });

  return {
    key,
    send,
    get: (path: string, headers?: HeaderValues) => send('GET', path, { headers }),
    delete: (path: string, headers?: HeaderValues) => send('DELETE', path, { headers }),
    post: withJson('POST'),
    put: withJson('PUT'),
    patch: withJson('PATCH'),
    upload(
      path: string,
      content: string | Uint8Array,
      filename = 'upload.csv',
      { fields = {}, type, ...options }: { fields?: Record<string, string>; type?: string } & SendOptions = {},
    ) {
      const form = new FormData();
      for (const [name, value] of Object.entries(fields)) form.set(name, value);
      form.set('file', new Blob([content], { type }), filename);
      return send('POST', path, { ...options, body: form });
    },
  };
}

async function readResponse(response: Response, isDownload: boolean) {
  const bytes = Buffer.from(await response.arrayBuffer());
  const text = bytes.toString();
  const isJson = !isDownload && text !== '' && /json/.test(response.headers.get('content-type') ?? '');
  const body = isJson ? JSON.parse(text) : undefined;
  return { status: response.status, headers: response.headers, bytes, text, body, data: body?.data };
}
