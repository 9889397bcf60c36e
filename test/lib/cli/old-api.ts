import { afterAll } from '@jest/globals';
import { listenOnLoopback } from '../../../lib/local/loopback.ts';

export const OLD_KEY = '7|an-old-key';

const LISTED = 'id uuid title description impact probability cvss cvss_score status remediation_stage order user';
const only = (item, fields) => Object.fromEntries(fields.split(' ').map((field) => [field, item[field] ?? null]));

const servers = [];
afterAll(() => Promise.all(servers.map((server) => server.stop())));

/**
 * Stands for the API that a firm moves from, with no more routes and fields than that is known to have: its list of
 * clients takes no `page`, and a template has its categories by id. `interfere` may answer a request first.
 */
export async function oldApi({ clients = [], templates = [], projects = [], findings = [] }, interfere = () => false) {
  function answer({ pathname, searchParams }) {
    const [, kind, id, more] = pathname.replace('/api/v1', '').split('/');
    if (kind === 'clients' && id) return { data: clients.find((client) => String(client.id) === id) };
    if (kind === 'clients') {
      const sorted = searchParams.get('sortDirection') === 'desc' ? clients.toReversed() : clients;
      const meta = { current_page: 1, per_page: 2, total: clients.length, last_page: Math.ceil(clients.length / 2) };
      return { data: sorted.slice(0, 2).map((client) => only(client, 'id company_name')), meta };
    }
    if (kind === 'templates' && !more) return { data: templates, total: templates.length };
    if (kind === 'projects' && !id) return { data: projects };
    if (kind === 'projects' && more === 'findings') {
      const data = findings.filter(({ project }) => project.uuid === id).map((finding) => only(finding, LISTED));
      return { data, total: data.length };
    }
    const { user: _, ...details } = findings.find(({ uuid }) => kind === 'findings' && uuid === id) ?? {};
    return details.uuid && { data: details };
  }

  const unknownRequests = [];
  const server = await listenOnLoopback((request, response) => {
    if (interfere(request, response)) return;
    const body = request.method === 'GET' && answer(new URL(request.url, 'http://127.0.0.1'));
    if (!body) unknownRequests.push(`${request.method} ${request.url}`);
    const statusWithKey = body ? 200 : 404;
    const status = request.headers.authorization === `Bearer ${OLD_KEY}` ? statusWithKey : 401;
    response
      .writeHead(status)
      .end(JSON.stringify(status === 200 ? { success: true, ...body } : { success: false, message: 'No.' }));
  });
  servers.push(server);
  return { url: server.url, unknownRequests };
}
