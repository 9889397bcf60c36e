import type * as z from 'zod';
import type { Caller } from '../access/caller.ts';
import type { TargetName, Targets } from '../access/targets.ts';
import type { Route } from '../contract/route.ts';
import type { Stream } from '../domain/collections.ts';
import type { Instant } from '../domain/time.ts';
import type { UploadedFile } from '../files/uploaded.ts';
import type { Actor } from '../store/audit.ts';
import type { Request } from './request.ts';

type Parsed<R, Part extends string> =
  R extends Record<Part, infer Schema extends z.ZodType> ? z.output<Schema> : undefined;

type WithKey<R extends Route, T> = R['access'] extends 'public' ? undefined : T;

/** What a handler is given, once the caller's rights and the input have been checked. */
interface Context<R extends Route> {
  request: Request;
  now: Instant;
  caller: WithKey<R, Caller>;
  actor: WithKey<R, Actor>;
  target: R['access'] extends { on: infer Name extends TargetName } ? Targets[Name] : undefined;
  query: Parsed<R, 'query'>;
  body: Parsed<R, 'body'>;
  file: R extends { upload: true } ? UploadedFile : undefined;
}

/** The part of a context that a write needs, for steps that several routes share. */
export interface Acting<Target = unknown> {
  caller: Caller;
  actor: Actor;
  target: Target;
  now: Instant;
}

export interface AnswerFile {
  contentType: string;
  /** Makes it a download. */
  filename?: string;
  content: Stream<string> | Buffer;
  /** For a `cacheable` route: differs whenever the content does. */
  digest?: string;
}

type Fields<R> = R extends { returns: infer Schema extends z.ZodType } ? z.input<Schema> : object;

/** A list that gives no `total` has its items counted as they are sent. */
type Envelope<R> = { message?: string } & (R extends { lists: infer Item extends z.ZodType }
  ? Omit<Fields<R>, 'total'> & { data: Stream<z.input<Item>>; total?: number }
  : Fields<R>) &
  (R extends { versioned: true; returns: unknown } ? { version: number } : unknown);

type Result<R extends Route> = R extends { forwards: true }
  ? { forward: Request }
  : Envelope<R> | (R extends { files: unknown } ? { file: AnswerFile } : never);

interface Steps<R extends Route, Checked> {
  /**
   * Looks up what the body refers to, and throws its errors by field. It gets the fields that are valid even when
   * others are not, so that the caller hears of every bad field at once.
   */
  check?(context: Omit<Context<R>, 'body'> & { body: Partial<Context<R>['body']> }): Checked | Promise<Checked>;
  /** It starts again, after a fresh look at the target, if anything that its commit relies on has changed. */
  run(context: Context<R>, checked: Checked): Result<R> | Promise<Result<R>>;
  /** Answers the repeat of a request with an `Idempotency-Key`. `made` is the id that its commit named. */
  repeat?(context: Omit<Context<R>, 'body'>, made: string): Result<R> | Promise<Result<R>>;
}

/** A route that takes an `Idempotency-Key` must say how a repeat is answered. */
type MustRepeat<R extends Route> = R extends { access: 'public' } | { secret: true } | { forwards: true }
  ? unknown
  : 'POST' extends R['methods'][number]
    ? { repeat: unknown }
    : unknown;

/** Any result, as the pipeline sees it. */
export interface AnyResult {
  message?: string;
  version?: number;
  data?: unknown;
  file?: AnswerFile;
  forward?: Request;
}

/** A handler as the pipeline sees it. The route that it is bound to vouches for the types that are lost here. */
export interface Handler<R extends Route = Route> {
  route: R;
  check?(context: object): unknown;
  run(context: object, checked: unknown): AnyResult | Promise<AnyResult>;
  repeat?(context: object, made: string): AnyResult | Promise<AnyResult>;
}

/** Binds a handler to a route, from whose declaration it takes all its types. */
export function handle<R extends Route, Checked = undefined>(
  route: R,
  steps: Steps<R, Checked> & MustRepeat<R>,
): Handler<R> {
  return { route, ...steps } as Handler<R>;
}
