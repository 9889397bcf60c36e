import { followJob } from '../api/call.ts';
import { stored } from './stored.ts';
import { startTask, type Task, tasks } from './tasks.ts';

interface Begun {
  label: string;
  link: string;
  jobId: string;
}

/** The tasks of this tab that the server has taken over as jobs, and that have not ended. */
const begun = stored<Begun[]>('sessionStorage', 'jobs');

const watched = new WeakSet<Task>();

function remember(): void {
  const running = tasks.get().flatMap(({ label, link, state }) => {
    const { ending, progress } = state.get();
    return !ending && progress.jobId ? [{ label, link, jobId: progress.jobId }] : [];
  });
  begun.write(running);
}

tasks.watch(() => {
  for (const task of tasks.get().filter((one) => !watched.has(one))) {
    watched.add(task);
    task.state.watch(remember);
  }
  remember();
});

/** A job goes on through a reload, and so does its progress bar. */
export function resumeTasks(): void {
  if (tasks.get().length > 0) return;
  for (const { label, link, jobId } of begun.read() ?? []) {
    startTask({ label, link, work: (watch) => followJob(jobId, watch), done: ({ message }) => message });
  }
}
