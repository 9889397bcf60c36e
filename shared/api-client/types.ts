import type * as z from 'zod';
import type { AllRoutes } from '../contract/index.ts';
import type { RouteEntry } from './route-table.ts';

/** A route's name is its `operationId` in openapi.json. */
export type RouteName = keyof AllRoutes;

export type RoutesWith<Part extends string> = {
  [Name in RouteName]: AllRoutes[Name] extends Record<Part, unknown> ? Name : never;
}[RouteName];

/** For a route that the client calls by itself. The compiler holds it to the route's declaration. */
export type Entry<Name extends RouteName> = RouteEntry & {
  method: AllRoutes[Name]['methods'][number];
  path: AllRoutes[Name]['path'];
};

type SchemaOf<Name extends RouteName, Part extends string> =
  AllRoutes[Name] extends Record<Part, infer Schema extends z.ZodType> ? Schema : never;

export type Declared<Name extends RouteName, Part extends string> = z.output<SchemaOf<Name, Part>>;

type OrNothing<Type> = [Type] extends [never] ? unknown : Type;

type Placeholders<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;

export type PathPart<Name extends RouteName> = [Placeholders<AllRoutes[Name]['path']>] extends [never]
  ? unknown
  : { path: Record<Placeholders<AllRoutes[Name]['path']>, string | number> };

type Partly<Value> = Value extends (infer Entry)[]
  ? readonly Partly<Entry>[]
  : Value extends object
    ? { [Key in keyof Value]?: Partly<Value[Key]> }
    : Value;

/** A schema's input side says which fields may be left out. Its output side has the values in their proper spelling. */
type Fields<Schema, Given = z.input<Schema>, Read = z.output<Schema>> = {
  [Field in keyof Given]: Field extends keyof Read ? Partly<Read[Field]> : never;
};

export type Query<Name extends RouteName> = Fields<SchemaOf<Name, 'query'>>;

export type Body<Name extends RouteName> = Fields<SchemaOf<Name, 'body'>>;

type Part<Name extends RouteName, Key extends 'query' | 'body'> = [SchemaOf<Name, Key>] extends [never]
  ? unknown
  : Record<never, never> extends Fields<SchemaOf<Name, Key>>
    ? { [Only in Key]?: Fields<SchemaOf<Name, Key>> }
    : { [Only in Key]: Fields<SchemaOf<Name, Key>> };

/** How far a call has come. `share` runs from 0 to 1, where it is known. */
export interface Progress {
  /** While a file is `sending`, to cancel the call is to stop it. Once the server is `working`, it may finish anyway. */
  stage: 'sending' | 'working';
  share?: number;
  /** Set once the server has taken the work over as a job, which goes on whatever becomes of the caller. */
  jobId?: string;
}

export interface CallOptions {
  /** The `etag` of an earlier answer. The call fails with 412 if the thing has changed since. */
  ifMatch?: string;
  /** By default each call has its own. Give one to make a call safe to repeat in a later run. */
  idempotencyKey?: string;
  signal?: AbortSignal;
  /** In place of the client's. */
  timeoutMs?: number;
  onProgress?(progress: Progress): void;
}

export type Input<Name extends RouteName> = PathPart<Name> &
  Part<Name, 'query'> &
  Part<Name, 'body'> &
  (Name extends RoutesWith<'upload'> ? { file: File } : unknown) &
  CallOptions;

/** The input may be left out where nothing in it is needed. */
export type Arguments<Name extends RouteName> =
  Record<never, never> extends Input<Name> ? [input?: Input<Name>] : [input: Input<Name>];

export type Item<Name extends RouteName> = Declared<Name, 'lists'>;

export type Answer<Name extends RouteName> = OrNothing<Declared<Name, 'returns'>> &
  ([Item<Name>] extends [never] ? unknown : { data: Item<Name>[] }) & { message?: string };

/** The input of any route. */
export interface AnyInput extends CallOptions {
  path?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: object;
  file?: File;
}
