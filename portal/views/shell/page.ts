import type { FunctionComponent } from 'preact';
import { matchPath } from '../../../shared/contract/match-path.ts';
import type { Right } from '../../session/me.ts';
import { onDemand } from '../../ui/on-demand.tsx';

type Placeholders<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;

/** What a placeholder may hold. Each goes into the address of an API call. */
const PLAIN_WORD = /^[\w-]+$/;

/**
 * The page's component gets the path's placeholders as its props. The last may be left out if it is written `{tab?}`.
 */
export function page<Path extends string>(
  path: Path,
  fetchScript: () => Promise<FunctionComponent<Record<Placeholders<Path>, string>>>,
  needs?: Right,
) {
  const View = onDemand<Record<string, string>>(fetchScript);
  const forms = [path.replace('?', ''), path.replace(/\/(\{\w+\?\})?$/, '')];
  return (address: string) => {
    const props = matchPath(forms, address)?.variables;
    return props && Object.values(props).every((value) => PLAIN_WORD.test(value)) ? { View, props, needs } : undefined;
  };
}
