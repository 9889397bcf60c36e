import { ENDPOINTS } from '../contract/index.ts';
import { type Method, takesIdempotencyKey } from '../contract/route.ts';

/** As much of a route's declaration as it takes to call it. */
export interface RouteEntry {
  method: Method;
  path: string;
  /** Honours an `Idempotency-Key`. */
  keyed?: true;
  /** May be repeated without one. */
  harmless?: true;
  job?: true;
  fileBytes?: number;
  creates?: true;
  redirects?: true;
}

export type RouteTable = Record<string, RouteEntry>;

/** Plain data. A build for browsers holds the result alone, and so leaves the schemas and zod behind. */
export const ROUTE_TABLE: RouteTable = Object.fromEntries(
  // Of a route's methods the last one stands, so PATCH where there is also PUT.
  ENDPOINTS.map(({ name, method, path, route }) => [
    name,
    {
      method,
      path,
      keyed: takesIdempotencyKey(route) || undefined,
      job: route.job && true,
      fileBytes: route.fileBytes,
      creates: route.creates,
      redirects: route.redirects,
    },
  ]),
);
