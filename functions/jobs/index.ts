import { jobRoutes as routes } from '../../shared/contract/jobs.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { handle } from '../../shared/http/handler.ts';
import { resultOf } from '../../shared/http/jobs/result.ts';
import { serve } from '../../shared/http/serve.ts';
import { stillVisible } from '../../shared/http/targets/jobs.ts';
import { progressOf } from '../../shared/store/job-progress.ts';
import { jobsOfUser } from '../../shared/store/jobs.ts';

const listJobs = handle(routes.listJobs, {
  async run({ caller, query, now }) {
    const { data, ...totals } = paginate(await stillVisible(caller, await jobsOfUser(caller.id, now)), pageOf(query));
    const progress = await progressOf(data);
    return { data: data.map((job) => ({ ...job, progress: progress.get(job.id) ?? null })), ...totals };
  },
});

const getJob = handle(routes.getJob, {
  async run({ target: { job }, now }) {
    const [progress, result] = await Promise.all([progressOf([job]), resultOf(job, now)]);
    return { data: { ...job, progress: progress.get(job.id) ?? null, result } };
  },
});

export const handler = serve(routes, { listJobs, getJob });
