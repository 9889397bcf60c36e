import type { TargetName, Targets } from '../../access/targets.ts';
import { JOB_TARGETS } from './jobs.ts';
import { LIBRARY_TARGETS } from './library.ts';
import type { Lookup } from './lookup.ts';
import { PEOPLE_TARGETS } from './people.ts';
import { WEBHOOK_TARGETS } from './webhooks.ts';
import { WORK_TARGETS } from './work.ts';

export const TARGETS: { [Name in TargetName]: (lookup: Lookup) => Promise<Targets[Name]> } = {
  ...WORK_TARGETS,
  ...PEOPLE_TARGETS,
  ...LIBRARY_TARGETS,
  ...WEBHOOK_TARGETS,
  ...JOB_TARGETS,
};
