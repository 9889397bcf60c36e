import { useLayoutEffect, useState } from 'preact/hooks';

export interface Observable<Value> {
  get(): Value;
  set(value: Value): void;
  watch(listener: (value: Value) => void): () => void;
}

/** A value that lives outside the component tree. */
export function observable<Value>(initial: Value): Observable<Value> {
  let current = initial;
  const listeners = new Set<(value: Value) => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener(value);
    },
    watch(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useObservable<Value>(source: Omit<Observable<Value>, 'set'>): Value {
  const [, setSeen] = useState(source.get);
  useLayoutEffect(() => {
    setSeen(source.get());
    return source.watch(setSeen);
  }, [source]);
  return source.get();
}
