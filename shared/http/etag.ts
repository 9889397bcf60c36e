import type { Caller } from '../access/caller.ts';
import { audienceOf } from '../access/policy.ts';
import type { TargetName, Targets } from '../access/targets.ts';
import { Failure } from '../domain/failure.ts';
import { asSeenBy } from '../domain/staff-only.ts';

export const etagOf = (version: number | string): string => `"${version}"`;

function versionOf(caller: Caller, target: Targets[TargetName]): number | undefined {
  if ('finding' in target) return asSeenBy(audienceOf(caller), target.finding).version;
  if ('project' in target) return target.project.version;
  if ('client' in target) return target.client.version;
  return 'template' in target ? target.template.version : undefined;
}

/** A proxy that compresses an answer weakens its ETag, and a shell may eat the quotes. It is the same version. */
export function namesVersion(header: string | undefined, version: number | string | undefined): boolean {
  const tags = header?.split(',').map((tag) => tag.trim().replace(/^W\/|"/g, '')) ?? [];
  return tags.includes('*') || tags.includes(String(version));
}

export function checkIfMatch(ifMatch: string | undefined, caller: Caller, target: Targets[TargetName]): void {
  if (ifMatch !== undefined && !namesVersion(ifMatch, versionOf(caller, target))) {
    throw new Failure('precondition', 'It has been changed since you read it. Please read it again.');
  }
}
