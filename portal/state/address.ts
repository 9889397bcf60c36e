import { queryString } from '../../shared/api-client/query-string.ts';
import { ApiError } from '../api/api-error.ts';
import { observable, useObservable } from './observable.ts';

export type Query = Record<string, string | undefined>;

/** The portal's own address lives in the fragment, which a browser never sends to a server. */
const fragment = observable(location.hash);

addEventListener('hashchange', () => fragment.set(location.hash));

function parse(hash: string): { path: string; query: Query } {
  const [, path, search] = /^#?([^?]*)(.*)$/s.exec(hash) ?? [];
  return { path: path || '/', query: Object.fromEntries(new URLSearchParams(search)) };
}

export const useAddress = () => parse(useObservable(fragment));

export function go(link: string): void {
  history.pushState(null, '', link);
  fragment.set(location.hash);
}

/** Leaves no entry in the history. */
export function replaceAddress(link: string): void {
  history.replaceState(null, '', link);
  fragment.set(location.hash);
}

/** A change of anything but the page leads back to the first page. */
export function changeQuery(changes: Query): void {
  const { path, query } = parse(location.hash);
  replaceAddress(`#${path}${queryString({ ...query, page: undefined, ...changes })}`);
}

/** If `answer` is a page past the end of the list that the address pages, this turns to the last one that has items. */
export function turnBackIfPastTheEnd(answer: unknown): boolean {
  const { current_page, last_page } = Object(Object(answer).meta);
  const isPast = current_page > last_page && current_page === Number(parse(location.hash).query.page);
  if (isPast) changeQuery({ page: String(last_page) });
  return isPast;
}

/** Takes out of the address each value that the API has refused, or a bad link would be an error with no way out. */
export function dropRefusedValues(error: unknown): void {
  const { query } = parse(location.hash);
  const refused = error instanceof ApiError ? Object.keys(error.fields).filter((name) => name in query) : [];
  if (refused.length > 0) changeQuery(Object.fromEntries(refused.map((name) => [name, undefined])));
}
