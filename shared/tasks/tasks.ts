import type { Fingerprint } from '../domain/entry.ts';
import type { Level } from '../domain/levels.ts';
import type { Project } from '../domain/project.ts';
import type { ReportFormat, ReportOptions } from '../domain/report.ts';
import type { Person } from '../domain/user.ts';
import type { Actor } from '../store/audit.ts';

export type WhatToImport =
  | { kind: 'templates'; isPlainText: boolean; maySetRules: boolean }
  | { kind: 'library'; isPlainText: boolean; maySetRules: boolean; language: string }
  | { kind: 'findings'; project: Project; author: Person; isPlainText: boolean }
  | { kind: 'scan'; project: Project; author: Person; minSeverity: Level; refresh: boolean };

/** The file and the result may each pass what an invocation can carry, so both travel through S3. */
export type ImportTask = WhatToImport & {
  requestId: string;
  actor: Actor;
  dryRun: boolean;
  fileObject: string;
  fileSize: number;
  resultObject: string;
};

export interface ReportTask {
  kind: 'report';
  project: Project;
  format: ReportFormat;
  options: ReportOptions;
  /** Null for all. */
  findingUuids: string[] | null;
  author: string;
  /** The names that the release check looks for. */
  otherClients: string[];
  templateObject: string | undefined;
}

/** What the render function answers to a `ReportTask`. */
export type Rendered = Fingerprint & { findings_count: number; problem_count: number };

/** `object` is where the report or the starter is to be stored, or where the template to be checked is. */
export type RenderTask = { requestId: string; object: string } & (ReportTask | { kind: 'starter' | 'check-template' });
