import { FINDING_FIELDS, SHARED_TEXT_FIELDS, type TextField } from '../../../shared/domain/finding-fields.ts';
import { call } from '../../api/call.ts';
import type { PictureSource } from '../../markdown/writing.ts';

/** A finding with its project, which says whether it needs review, and gives the names in its texts. */
export async function loadFinding(finding_uuid: string, signal: AbortSignal) {
  const { data: finding, etag } = await call('getFinding', { path: { finding_uuid }, signal });
  const { data: project } = await call('getProject', { path: { project_uuid: finding.project.uuid }, signal });
  return { finding, etag, project };
}

export type FindingInProject = Awaited<ReturnType<typeof loadFinding>>;

export const evidenceOf = (finding_uuid: string): PictureSource => ({
  list: (signal) => call('listEvidence', { path: { finding_uuid }, signal }),
  link: (evidence_id) => call('downloadEvidence', { path: { finding_uuid, evidence_id }, query: { redirect: false } }),
});

const ILLUSTRATED = SHARED_TEXT_FIELDS.filter((name) => FINDING_FIELDS[name].text.shownAs === 'markdown');

/** The texts that can place a picture, in reading order. */
export const illustratedTexts = (finding: Record<TextField, string | null>) =>
  Object.fromEntries(ILLUSTRATED.map((name) => [name, finding[name]]));
