import { notFound } from '../../../shared/domain/failure.ts';
import { projectIsFull } from '../../../shared/domain/finding.ts';
import { LIMITS } from '../../../shared/domain/limits.ts';
import type { Project } from '../../../shared/domain/project.ts';
import { eraseObjects, putObject } from '../../../shared/files/bucket.ts';
import { isErased, loadTally } from '../../../shared/store/projects.ts';
import type { ImportTask } from '../../../shared/tasks/tasks.ts';

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

async function withdrawIfErased({ uuid }: Project, object: string): Promise<void> {
  if (!(await isErased(uuid))) return;
  await eraseObjects(object);
  throw notFound('Project');
}

/** Before the commit, so that an import which shows always has a result to answer a repeat with. */
export async function storeResult(task: ImportTask, message: string, data: object): Promise<void> {
  const note = task.dryRun ? ' This was a dry run: nothing was stored.' : '';
  await putObject(task.resultObject, JSON.stringify({ message: `${message}${note}`, data }));
  if ('project' in task) await withdrawIfErased(task.project, task.resultObject);
}

/** Refuses at once what the commit would refuse at the end. */
export async function assertRoomFor(project: Project, count: number): Promise<void> {
  const { total = 0 } = await loadTally(project);
  if (total + count > LIMITS.findingsPerProject) throw projectIsFull('file');
}
