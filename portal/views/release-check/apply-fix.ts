import { SHARED_TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { edited } from '../../../shared/markdown/edits.ts';
import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';

export type Problem = Item<'getReleaseCheck'>;

type Mend = (text: string | null) => string;

async function fixFinding(finding_uuid: string, field: string, mend: Mend, ifMatch: string) {
  const path = { finding_uuid };
  const { data } = await call('getFinding', { path });
  const name = SHARED_TEXT_FIELDS.find((one) => one === field) ?? 'title';
  await call('updateFinding', { path, body: { [name]: mend(data[name]) }, ifMatch });
}

async function fixDescription(project_uuid: string, mend: Mend, ifMatch: string) {
  const path = { project_uuid };
  const { data } = await call('getProject', { path });
  await call('updateProject', { path, body: { description: mend(data.description) }, ifMatch });
}

async function fixNarrative(project_uuid: string, field: string, mend: Mend, ifMatch: string) {
  const path = { project_uuid };
  const { data } = await call('getNarrative', { path });
  const sections = data.sections.map((section, index) => ({
    ...section,
    ...(field === `sections.${index}.title` && { title: mend(section.title) }),
    ...(field === `sections.${index}.body` && { body: mend(section.body) }),
  }));
  const body = field === 'executive_summary' ? { executive_summary: mend(data.executive_summary) } : { sections };
  await call('updateNarrative', { path, body, ifMatch });
}

/** The edits fit only the text that was checked, which is why the write names that version. */
export async function applyFix(projectUuid: string, { finding, field }: Problem, fix: NonNullable<Problem['fix']>) {
  const mend: Mend = (text) => edited(text ?? '', fix.edits);
  try {
    if (finding) await fixFinding(finding.uuid, field, mend, fix.etag);
    else if (field === 'description') await fixDescription(projectUuid, mend, fix.etag);
    else await fixNarrative(projectUuid, field, mend, fix.etag);
  } catch (error) {
    throw hasStatus(error, 412)
      ? new Error('It was changed after the check, so it is checked again. Nothing was saved.')
      : error;
  }
}
