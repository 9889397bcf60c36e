import { asError } from '../api/api-error.ts';
import type { Progress } from '../api/types.ts';
import { onSessionChange } from '../session/store.ts';
import { type Observable, observable } from './observable.ts';

/** What a call needs so that its task can show and stop it. */
export interface Watch {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export interface TaskPlan<Result> {
  /** Such as "Importing scan.xml". */
  label: string;
  /** The page on which its result shows. */
  link: string;
  work(watch: Watch): Promise<Result>;
  /** What to say once it is done. */
  done(result: Result): string;
  /** What to say once it has been stopped, if some of it may have been stored by then. */
  stopped?(): string;
}

interface Ending<Result> {
  tone: 'good' | 'warning' | 'bad';
  message: string;
  result?: Result;
  error?: Error;
}

export interface TaskState<Result> {
  progress: Progress;
  /** The user has asked for it to stop. */
  cancelled?: true;
  ending?: Ending<Result>;
}

/** Work that takes a while, and so outlives the view that began it. */
export interface Task<Result = unknown> {
  id: number;
  label: string;
  link: string;
  state: Pick<Observable<TaskState<Result>>, 'get' | 'watch'>;
  /** Never rejects. */
  ended: Promise<Ending<Result>>;
  /** Stops it while a file is on its way. What the server has begun is followed to its end, so that it can be told. */
  cancel(): void;
}

/** Those that run, and those whose ending the user has not yet seen. */
export const tasks = observable<Task[]>([]);

/** How many have ended, by their link, so that a page can load again. */
export const endings = observable<Record<string, number>>({});

let lastId = 0;

export function startTask<Result>({ label, link, work, done, stopped }: TaskPlan<Result>): Task<Result> {
  const state = observable<TaskState<Result>>({ progress: { stage: 'working' } });
  const stop = new AbortController();

  function update(changes: Partial<TaskState<Result>>) {
    state.set({ ...state.get(), ...changes });
    const { cancelled, progress } = state.get();
    if (cancelled && progress.stage === 'sending') stop.abort();
  }

  function succeeded(result: Result): Ending<Result> {
    if (!state.get().cancelled) return { tone: 'good', message: done(result), result };
    return { tone: 'warning', message: `It was too late to stop. ${done(result)}`, result };
  }

  function failed(thrown: unknown): Ending<Result> {
    const error = asError(thrown);
    if (!stop.signal.aborted) return { tone: 'bad', message: `${label} failed. ${error.message}`, error };
    return { tone: 'warning', message: stopped?.() ?? `${label} was stopped. Nothing was stored.` };
  }

  async function run() {
    const watch = { signal: stop.signal, onProgress: (progress: Progress) => update({ progress }) };
    const ending = await work(watch).then(succeeded, failed);
    state.set({ ...state.get(), ending });
    endings.set({ ...endings.get(), [link]: (endings.get()[link] ?? 0) + 1 });
    return ending;
  }

  const cancel = () => void (state.get().ending || update({ cancelled: true }));

  lastId += 1;
  const task = { id: lastId, label, link, state, cancel, ended: run() };
  tasks.set([...tasks.get(), task]);
  return task;
}

export const dismissTask = (task: Task) => tasks.set(tasks.get().filter((one) => one !== task));

// The next user of this tab must not see them.
onSessionChange(() => {
  for (const task of tasks.get()) task.cancel();
  tasks.set([]);
});

addEventListener('beforeunload', (event) => {
  const states = tasks.get().map(({ state }) => state.get());
  if (states.some(({ ending, progress }) => !ending && progress.stage === 'sending')) event.preventDefault();
});
