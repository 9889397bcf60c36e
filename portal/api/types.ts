import type { Answer, CallOptions, Declared, Item, PathPart, RouteName } from '../../shared/api-client/types.ts';

export type { Answer, Item, Progress, RouteName } from '../../shared/api-client/types.ts';

/** The API takes a number as text too, as a form holds it. */
type Typed<Value> = Value extends number
  ? Value | string
  : Value extends object
    ? { [Key in keyof Value]: Typed<Value[Key]> }
    : Value;

export type Body<Name extends RouteName> = Partial<Typed<Declared<Name, 'body'>>>;

/** Looser than a script's input: values come from forms and from the address, and the server checks them. */
export type Input<Name extends RouteName> = PathPart<Name> &
  CallOptions & {
    query?: { [Field in keyof Declared<Name, 'query'>]?: string | number | boolean };
    body?: Body<Name>;
    file?: File;
    /** In place of the session's key. */
    key?: string;
  };

export type Me = Answer<'getMe'>['data'];
export type Project = Answer<'getProject'>['data'];
export type Finding = Answer<'getFinding'>['data'];
export type FindingItem = Item<'listFindings'>;
export type Stats = Answer<'listProjectFindings'>['stats'];
export type Template = Item<'listTemplates'>;
