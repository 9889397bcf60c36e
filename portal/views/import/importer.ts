import { onSessionChange } from '../../session/store.ts';
import { observable, useObservable } from '../../state/observable.ts';
import type { Task } from '../../state/tasks.ts';
import type { ImportRequest, Outcome } from './run-import.ts';

/** The file that a project's Import tab is about. */
export interface Importing {
  id: number;
  request: ImportRequest;
  /** Files that were chosen along with it, each to have its turn. */
  waiting: File[];
  /** From the moment that the user starts the import. */
  task?: Task<Outcome>;
}

/** By project. It is kept outside the tab, so that the file and its result are still there after a look elsewhere. */
const byProject = observable<Record<string, Importing | undefined>>({});

onSessionChange(() => byProject.set({}));

let lastId = 0;

export const useImporting = (projectUuid: string) => useObservable(byProject)[projectUuid];

function put(projectUuid: string, importing: Importing | undefined): void {
  byProject.set({ ...byProject.get(), [projectUuid]: importing });
}

export function changeImporting(projectUuid: string, changes: Partial<Importing>): void {
  const current = byProject.get()[projectUuid];
  if (current) put(projectUuid, { ...current, ...changes });
}

const isRunning = ({ task }: Importing) => task !== undefined && !task.state.get().ending;

/** With no file, the tab is empty again. While an import runs, the files wait for it. */
export function chooseFiles(projectUuid: string, files: File[]): void {
  const current = byProject.get()[projectUuid];
  const [file, ...waiting] = files;
  lastId += 1;
  const settings = { minSeverity: 'informational', refresh: false, plainText: false } as const;
  if (current && isRunning(current)) changeImporting(projectUuid, { waiting: [...current.waiting, ...files] });
  else put(projectUuid, file && { id: lastId, request: { projectUuid, file, ...settings }, waiting });
}
