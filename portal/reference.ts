import 'rapidoc';
import { matchPath } from '../shared/contract/match-path.ts';
import { BASE_PATH } from '../shared/contract/route.ts';
import { ROUTES } from './api/routes.ts';
import { saveLink } from './api/save-file.ts';

const SETTINGS = {
  'render-style': 'focused',
  'color-scheme': 'system',
  'primary-color': matchMedia('(prefers-color-scheme: dark)').matches ? '#6fd0c0' : '#0f5c55',
  'show-header': 'false',
  'show-method-in-nav-bar': 'as-colored-text',
  'nav-item-overflow': 'wrap',
  'sort-endpoints-by': 'none',
  'schema-style': 'table',
  // Trying a route changes real data, so its body is in sight, and holds only what the reader has typed.
  'default-schema-tab': 'example',
  'fill-request-fields-with-example': 'false',
  // It reads only our own description, and sends a key only to our own API.
  'allow-spec-url-load': 'false',
  'allow-spec-file-load': 'false',
  'allow-server-selection': 'false',
  'spec-url': `${BASE_PATH}/openapi.json`,
};

const home = Object.assign(document.createElement('a'), {
  href: '/',
  slot: 'nav-logo',
  className: 'home',
  textContent: '← Back to the portal',
});

declare global {
  interface HTMLElementEventMap {
    'before-try': CustomEvent<{ request: { method: string; url: string } }>;
    'after-try': CustomEvent<{ request?: Request; responseBody?: { data?: { url?: string } } }>;
  }
}

function isDownload({ method, url }: { method: string; url: string }): boolean {
  const { pathname } = new URL(url, location.href);
  const routes = Object.values(ROUTES).filter((route) => route.method === method.toUpperCase());
  const match = matchPath(
    routes.map(({ path }) => path),
    pathname.slice(BASE_PATH.length),
  );
  return routes.some(({ path, redirects }) => redirects && path === match?.declared);
}

const viewer = document.createElement('rapi-doc');
for (const [name, value] of Object.entries(SETTINGS)) viewer.setAttribute(name, value);

// A script cannot follow a redirect to the files' origin, so the viewer asks for the link, and the browser follows that.
viewer.addEventListener('before-try', ({ detail: { request } }) => {
  if (!isDownload(request)) return;
  const url = new URL(request.url, location.href);
  url.searchParams.set('redirect', 'false');
  request.url = url.href;
});
viewer.addEventListener('after-try', ({ detail: { request, responseBody } }) => {
  const link = responseBody?.data?.url;
  if (link && request && isDownload(request)) saveLink(link);
});

viewer.append(home);
document.body.append(viewer);
