import { attachmentRoutes } from './attachments.ts';
import { auditRoutes } from './audit.ts';
import { clientRoutes } from './clients.ts';
import { findingRoutes } from './findings.ts';
import { jobRoutes } from './jobs.ts';
import { peopleRoutes } from './people.ts';
import { projectRoutes } from './projects.ts';
import { referenceRoutes } from './reference.ts';
import { reportRoutes } from './reports.ts';
import type { Method, Route, Routes } from './route.ts';
import { settingRoutes } from './settings.ts';
import { systemRoutes } from './system.ts';
import { teamRoutes } from './teams.ts';
import { templateRoutes } from './templates.ts';
import { uploadRoutes } from './uploads.ts';
import { webhookRoutes } from './webhooks.ts';

export { BASE_PATH } from './route.ts';

/** Each group is served by the function of the same name. */
const GROUPS = [
  ['findings', findingRoutes],
  ['projects', projectRoutes],
  ['clients', clientRoutes],
  ['teams', teamRoutes],
  ['templates', templateRoutes],
  ['uploads', uploadRoutes],
  ['attachments', attachmentRoutes],
  ['reports', reportRoutes],
  ['jobs', jobRoutes],
  ['people', peopleRoutes],
  ['reference', referenceRoutes],
  ['settings', settingRoutes],
  ['webhooks', webhookRoutes],
  ['audit', auditRoutes],
  ['system', systemRoutes],
] as const satisfies [string, Routes][];

type Group = (typeof GROUPS)[number];
type Merged<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** Every route by its name, for clients that take their types from the declarations. */
export type AllRoutes = Merged<Group[1]>;

export interface Endpoint {
  group: Group[0];
  name: string;
  method: Method;
  path: string;
  needsKey: boolean;
  route: Route;
}

export const ENDPOINTS: Endpoint[] = GROUPS.flatMap(([group, routes]) =>
  Object.entries<Route>(routes).flatMap(([name, route]) =>
    route.methods.map((method) => ({
      group,
      name,
      method,
      path: route.path,
      needsKey: route.access !== 'public',
      route,
    })),
  ),
);

/** The groups whose functions carry out jobs. */
export const JOB_GROUPS = [...new Set(ENDPOINTS.filter(({ route }) => route.job).map(({ group }) => group))];
