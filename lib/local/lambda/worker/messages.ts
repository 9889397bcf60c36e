export interface Invocation {
  kind: 'invoke';
  id: number;
  requestId: string;
  /** As JSON. */
  event: string;
  deadline: number;
  streamed: boolean;
}

export type ToWorker =
  Invocation | { kind: 'resume'; id: number } | { kind: 'configure'; environment: Record<string, string> };

export interface StreamPart {
  /** As JSON, with the first part only. */
  prelude: string | undefined;
  bytes: Uint8Array;
  /** `more`: the next part may follow at once. `waiting`: it follows after `resume`. */
  next: 'more' | 'waiting' | 'end';
}

export type Report =
  | { kind: 'result'; id: number; json: string }
  | { kind: 'error'; id: number; errorType: string; message: string }
  | ({ kind: 'part'; id: number } & StreamPart);

/** Logs travel with the next report, so that a small answer takes one message. */
export interface FromWorker {
  logs: string;
  report?: Report;
}
