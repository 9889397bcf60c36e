import type { ApiKey } from '../domain/api-key.ts';
import type { Client } from '../domain/client.ts';
import type { Comment } from '../domain/comment.ts';
import type { Delivery } from '../domain/delivery.ts';
import type { Evidence, EvidenceFile } from '../domain/evidence.ts';
import type { Finding } from '../domain/finding.ts';
import type { Job } from '../domain/job.ts';
import type { Named, Names } from '../domain/names.ts';
import type { Project } from '../domain/project.ts';
import type { Report, ReportTemplate } from '../domain/report.ts';
import type { Retest } from '../domain/retest.ts';
import type { Tally } from '../domain/tally.ts';
import type { Team } from '../domain/team.ts';
import type { Template } from '../domain/template.ts';
import type { User } from '../domain/user.ts';
import type { Webhook } from '../domain/webhook.ts';

export interface ProjectTarget {
  project: Project;
  names: Names;
}

export interface FindingTarget extends ProjectTarget {
  finding: Finding;
}

export interface CommentTarget extends FindingTarget {
  comment: Comment & { user: Named };
  isByStaff: boolean;
}

export interface ClientTarget {
  client: Client;
  /** Its live projects that the caller sees. */
  projects: Project[];
}

export interface ReferenceTarget {
  names: Names;
  entry: Named;
}

/** The things that a route can act on. The pipeline loads one, and answers 404 unless it is the caller's to see. */
export interface Targets {
  project: ProjectTarget;
  countedProject: ProjectTarget & { tally: Tally };
  projectEvenIfDeleted: ProjectTarget;
  projectMember: ProjectTarget & { user: User };
  report: ProjectTarget & { report: Report };
  projectEvidence: ProjectTarget & { evidence: EvidenceFile };
  finding: FindingTarget;
  restorableFinding: FindingTarget;
  /** With `purge`, a deleted finding too. */
  deletableFinding: FindingTarget;
  evidence: FindingTarget & { evidence: Evidence };
  comment: CommentTarget;
  retest: FindingTarget & { retest: Retest };
  client: ClientTarget;
  clientEvenIfDeleted: { client: Client };
  clientUser: ClientTarget & { user: User };
  team: { team: Team };
  teamMember: { team: Team; user: User };
  template: { template: Template; names: Names };
  reportTemplate: { reportTemplate: ReportTemplate };
  user: { user: User };
  /** Any user: managers invite portal users, although the list of users shows them only staff. */
  invitee: { user: User };
  job: { job: Job };
  apiKey: { key: ApiKey };
  webhook: { webhook: Webhook };
  delivery: { webhook: Webhook; delivery: Delivery };
  category: ReferenceTarget;
  projectType: ReferenceTarget;
  industry: ReferenceTarget;
}

export type TargetName = keyof Targets;
