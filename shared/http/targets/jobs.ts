import type { Caller } from '../../access/caller.ts';
import { seesProject } from '../../access/policy.ts';
import { isPresent } from '../../domain/collections.ts';
import type { Job } from '../../domain/job.ts';
import { parseUuid } from '../../domain/locator.ts';
import { isLive } from '../../domain/versioned.ts';
import { findJob } from '../../store/jobs.ts';
import { findProjects } from '../../store/projects.ts';
import { type Lookup, orNotFound } from './lookup.ts';

/** Those of the caller's own jobs whose project they still see. */
export async function stillVisible(caller: Caller, jobs: Job[]): Promise<Job[]> {
  const projects = await findProjects(jobs.map(({ project_uuid }) => project_uuid).filter(isPresent));
  const seen = new Set(projects.filter((one) => seesProject(caller, one) && isLive(one)).map(({ uuid }) => uuid));
  return jobs.filter(({ project_uuid }) => project_uuid === null || seen.has(project_uuid));
}

export const JOB_TARGETS = {
  async job({ caller, params, now }: Lookup) {
    const id = parseUuid(params.job_uuid);
    const found = id ? await findJob(caller.id, id, now) : undefined;
    const [job] = await stillVisible(caller, found ? [found] : []);
    return { job: orNotFound('Job', job) };
  },
};
