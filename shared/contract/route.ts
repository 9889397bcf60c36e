import type * as z from 'zod';
import type { Caller, Roles } from '../access/caller.ts';
import type { TargetName, Targets } from '../access/targets.ts';
import type { FreeMap } from '../domain/free-map.ts';
import type { JobKind } from '../domain/job.ts';

export const BASE_PATH = '/api/v1';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

interface Rule<Name extends TargetName = TargetName> {
  /** Any other type of user gets 403, before anything is looked up. */
  roles: Roles;
  /** Query or body fields that fewer roles may give (403). */
  restricted?: Record<string, Roles>;
  /** What the path names. */
  on?: Name;
  /** A further right on the target (403). The body is not yet validated. */
  allow?(caller: Caller, target: Targets[Name], body: FreeMap): boolean;
}

export interface Route {
  methods: readonly Method[];
  path: string;
  summary: string;
  access: 'public' | Rule;
  query?: z.ZodObject;
  /** The JSON body, or the text fields of an upload. */
  body?: z.ZodObject;
  /** The request is multipart, with one part named `file`, or JSON that names a direct file in `file_id`. */
  upload?: true;
  /** The most that a direct file may hold, if that is more than a multipart body can. */
  fileBytes?: number;
  /** Becomes a job of this kind, if the request prefers that or takes too long. Its handler may then run again. */
  job?: JobKind;
  /** Answers 201. */
  creates?: true;
  /** Ignores `Idempotency-Key`, since its answer holds a secret that is not stored. */
  secret?: true;
  /** The answer's `message`, unless the handler gives a more exact one. */
  message?: string;
  /** The answer's fields beside `success` and `message`. Whatever is not declared is left out. */
  returns?: z.ZodObject;
  /** The schema of each item of the answer's `data`, which is streamed. */
  lists?: z.ZodType;
  /** May answer with a file of one of these types, outside the envelope. */
  files?: readonly string[];
  /** Its file is the same for everyone until the next deployment: it has an `ETag`, and may be cached. */
  cacheable?: true;
  /** Answers 302 to the short-lived link in its `data.url`, unless the query has `redirect=false`. */
  redirects?: true;
  /** Hands its request on to another route of its group, which answers. It is a write, whatever its method. */
  forwards?: true;
  /** Answers with the version of its thing as an `ETag`, and honours `If-Match` if it writes. */
  versioned?: true;
}

export type JobRoute = Route & { job: JobKind };

export type Routes = Record<string, Route>;

export function takesIdempotencyKey(route: Route): boolean {
  return route.methods.includes('POST') && route.access !== 'public' && !route.secret && !route.forwards;
}
