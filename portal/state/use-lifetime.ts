import { useLayoutEffect, useState } from 'preact/hooks';

/** Aborts when the component goes. Work that ends later can tell from it that the user has moved on. */
export function useLifetime(): AbortSignal {
  const [lifetime] = useState(() => new AbortController());
  useLayoutEffect(() => () => lifetime.abort(), []);
  return lifetime.signal;
}
