import { BASE_PATH } from '../contract/route.ts';
import { LIMITS } from '../domain/limits.ts';
import { callRoute, downloadFrom } from './connection.ts';
import type { Transport } from './exchange.ts';
import type { Connection } from './request.ts';
import { ROUTE_TABLE, type RouteEntry } from './route-table.ts';
import type { Answer, AnyInput, Arguments, Item, RouteName, RoutesWith } from './types.ts';

export interface ClientOptions extends Partial<Transport> {
  /** The instance's address, such as `https://assay.example.com`. */
  url: string;
  /** May be left out for the routes that need none. */
  key?: string;
}

export interface Client {
  /** The instance's address. */
  readonly origin: string;
  /** Gives the route's answer, and throws an `ApiError` for a refusal. */
  call<Name extends Exclude<RouteName, RoutesWith<'files'>>>(
    name: Name,
    ...input: Arguments<Name>
  ): Promise<Answer<Name> & { etag: string | undefined }>;
  /** Gives every item of a list, and fetches a page only when its first item is wanted. */
  list<Name extends Exclude<RoutesWith<'lists'>, RoutesWith<'files'>>>(
    name: Name,
    ...input: Arguments<Name>
  ): AsyncGenerator<Item<Name>>;
  /** Gives an export, a report or evidence, under the name that the API suggests. */
  download<Name extends RoutesWith<'files'> | RoutesWith<'redirects'>>(
    name: Name,
    ...input: Arguments<Name>
  ): Promise<File>;
}

export function createClient(options: ClientOptions): Client {
  const { url, key, onRetry, retries = 4, retryDelayMs = 500, timeoutMs = 200_000 } = options;
  if (key !== undefined && !/^[!-~]+$/.test(key))
    throw new TypeError('The API key is empty, or has a stray character.');
  const send = options.fetch ?? ((address, init) => fetch(address, init));
  const connection = { origin: originOf(url), key, fetch: send, retries, retryDelayMs, timeoutMs, onRetry };

  return {
    origin: connection.origin,
    call: async (name, ...[input]) => callRoute(connection, routeNamed(name), input ?? {}),
    list: (name, ...[input]) => walk(connection, name, input ?? {}),
    download: async (name, ...[input]) => downloadFrom(connection, routeNamed(name), input ?? {}),
  };
}

function originOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !['', BASE_PATH].includes(url.pathname.replace(/\/$/, ''))) {
    throw new TypeError(`${address} is not an instance's address, such as https://assay.example.com.`);
  }
  if (url.protocol === 'http:' && !['127.0.0.1', 'localhost', '[::1]'].includes(url.hostname)) {
    throw new TypeError('Use https: plain http would show the key to the network.');
  }
  return url.origin;
}

function routeNamed(name: string): RouteEntry {
  const route = Object.hasOwn(ROUTE_TABLE, name) ? ROUTE_TABLE[name] : undefined;
  if (!route) throw new TypeError(`The API has no route named ${name}. Its operationId in /docs is a route's name.`);
  return route;
}

interface Page<Entry> {
  data: Entry[];
  meta?: { current_page?: number; last_page?: number; next?: string | null };
}

async function* walk<Entry>(connection: Connection, name: string, input: AnyInput): AsyncGenerator<Entry> {
  let query: AnyInput['query'] = { ...input.query, per_page: input.query?.per_page ?? LIMITS.perPage };
  while (query) {
    const page: Page<Entry> = await callRoute(connection, routeNamed(name), { ...input, query });
    yield* page.data;
    const place = placeAfter(page);
    query = place && { ...query, ...place };
  }
}

/** The audit log has a cursor, and every other list has numbered pages. */
function placeAfter({ meta: { next, current_page = 1, last_page = 1 } = {} }: Page<unknown>) {
  if (next) return { before: next };
  return current_page < last_page ? { page: current_page + 1 } : undefined;
}
