import { useEffect, useState } from 'preact/hooks';
import { asError } from '../api/api-error.ts';
import { dropRefusedValues, turnBackIfPastTheEnd } from './address.ts';

export interface Load<Value> {
  /** The last value loaded. It stays while the next is on its way, so that lists do not flicker. */
  value?: Value;
  error?: Error;
  pending: boolean;
  reload(): void;
}

/** Loads again whenever one of `inputs` changes, and drops the request that this overtakes. */
export function useLoad<Value>(load: (signal: AbortSignal) => Promise<Value>, inputs: unknown[]): Load<Value> {
  const [round, setRound] = useState(0);
  const wanted = JSON.stringify([round, inputs]);
  const [last, setLast] = useState<{ answers?: string; value?: Value; error?: Error }>({});

  useEffect(() => {
    const request = new AbortController();
    const settle = (outcome: typeof last) => {
      if (request.signal.aborted || turnBackIfPastTheEnd(outcome.value)) return;
      dropRefusedValues(outcome.error);
      setLast({ ...outcome, answers: wanted });
    };
    load(request.signal).then(
      (value) => settle({ value }),
      (error) => settle({ error: asError(error) }),
    );
    return () => request.abort();
  }, [wanted]);

  const pending = last.answers !== wanted;
  return {
    value: last.value,
    error: pending ? undefined : last.error,
    pending,
    reload: () => setRound((count) => count + 1),
  };
}
