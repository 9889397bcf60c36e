import { ApiError } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Body } from '../../api/types.ts';
import { toast } from '../../ui/toast.tsx';
import { begin } from './edit.ts';
import { changedFields, valuesOf } from './form-values.ts';
import type { Holder, NewFinding } from './new-finding.ts';

export function createFinding(project_uuid: string, body: Body<'createFinding'>, template: NewFinding['template']) {
  const path = { project_uuid };
  if (!template) return call('createFinding', { path, body });
  return call('createFindingFromTemplate', { path, body: { ...body, template_id: template.id } }).catch((error) => {
    // The form holds all of the template's text, so it does not matter that the template has been deleted.
    if (error instanceof ApiError && 'template_id' in error.fields) return call('createFinding', { path, body });
    throw error;
  });
}

/** It takes little from the form, so that a half-typed field cannot get a picture refused. */
export async function createHolder(projectUuid: string, { values, template }: NewFinding): Promise<Holder> {
  const { title, impact, probability } = values;
  const body = { title: title.trim() || 'Untitled finding', impact, probability };
  const { data, etag } = await createFinding(projectUuid, body, template);
  return { uuid: data.uuid, number: data.number, edit: begin({ base: valuesOf(data), etag }) };
}

/** One that has been worked on since, by another way, is a finding in its own right and stays. */
export async function deleteHolder({ uuid, number, edit }: Holder): Promise<void> {
  const path = { finding_uuid: uuid };
  try {
    const { data, etag } = await call('getFinding', { path });
    if (edit.theirFields.length > 0 || changedFields(edit.base, valuesOf(data)).length > 0) {
      toast(`Finding ${number} stays, since it has been changed elsewhere.`);
    } else {
      await call('deleteFinding', { path, ifMatch: etag });
    }
  } catch {
    toast(`Finding ${number}, the draft that held your pictures, may still be there.`, { failed: true });
  }
}
