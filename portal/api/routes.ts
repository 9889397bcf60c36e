import type { RouteEntry } from '../../shared/api-client/route-table.ts';
import type { RouteName } from './types.ts';

/** The build puts it here, made from the routes' declarations. */
declare const ROUTE_TABLE: Record<RouteName, RouteEntry>;

export const ROUTES = ROUTE_TABLE;
