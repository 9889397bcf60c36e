import { useLayoutEffect, useState } from 'preact/hooks';
import { toast } from '../ui/toast.tsx';
import { observable, useObservable } from './observable.ts';
import { dismissTask, endings, startTask, type Task, type TaskPlan, type TaskState } from './tasks.ts';
import { useLifetime } from './use-lifetime.ts';

/** The tasks that a view of their own shows just now. Every page shows the others. */
export const attended = observable<Task[]>([]);

const NO_STATE = observable(undefined);

/** For the view that shows a task's progress and its ending itself. */
export function useAttendance<Result>(task: Task<Result> | undefined): TaskState<Result> | undefined {
  const state = useObservable<TaskState<Result> | undefined>(task?.state ?? NO_STATE);
  const hasEnded = state?.ending !== undefined;

  useLayoutEffect(() => {
    if (!task) return undefined;
    if (hasEnded) dismissTask(task);
    attended.set([...attended.get(), task]);
    return () => attended.set(attended.get().filter((one) => one !== task));
  }, [task, hasEnded]);

  return state;
}

/** For a dialog that starts a task. If the dialog goes first, the task's progress and ending show on every page. */
export function useTask() {
  const lifetime = useLifetime();
  const [task, setTask] = useState<Task>();
  const state = useAttendance(task);

  async function run<Result>(plan: TaskPlan<Result>): Promise<void> {
    const started = startTask(plan);
    setTask(started);
    const { message, error } = await started.ended;
    if (lifetime.aborted) return;
    dismissTask(started);
    if (error) throw error;
    toast(message);
  }

  return { run, cancel: () => task?.cancel(), progress: state && !state.ending ? state.progress : undefined };
}

/** Changes whenever a task ends whose result shows at `link`. Give it to `useLoad`. */
export const useEndings = (link: string): number => useObservable(endings)[link] ?? 0;
