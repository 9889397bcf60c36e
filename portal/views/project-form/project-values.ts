import type { Body, Project } from '../../api/types.ts';
import { linesOf } from '../../text/format.ts';

export const PROJECT_LABELS = {
  name: 'Name',
  description: 'About this test',
  in_scope: 'In scope',
  out_of_scope: 'Out of scope',
  executive_summary: 'Executive summary',
  client_id: 'Client',
  client_visible: 'Visible to the client',
  review_required: 'Findings need a review',
  type_id: 'Type',
  team_id: 'Team',
  status: 'Status',
  start_date: 'Starts',
  end_date: 'Ends',
};

export type ProjectValues = ReturnType<typeof valuesOf>;

export function valuesOf(project: Partial<Project>) {
  return {
    name: project.name ?? '',
    description: project.description ?? '',
    in_scope: project.scope?.in_scope.join('\n') ?? '',
    out_of_scope: project.scope?.out_of_scope.join('\n') ?? '',
    executive_summary: project.executive_summary ?? '',
    client_id: String(project.client_id ?? ''),
    client_visible: project.client_visible ?? true,
    review_required: project.review_required ?? false,
    type_id: String(project.type_id ?? ''),
    team_id: String(project.team_id ?? ''),
    status: project.status ?? 'not_started',
    start_date: project.start_date ?? '',
    end_date: project.end_date ?? '',
  };
}

/** A value that is absent stays as it is stored. */
export function bodyOf({ in_scope, out_of_scope, ...rest }: Partial<ProjectValues>): Body<'updateProject'> {
  if (in_scope === undefined && out_of_scope === undefined) return rest;
  const listOf = (text?: string) => (text === undefined ? undefined : linesOf(text));
  return { ...rest, scope: { in_scope: listOf(in_scope), out_of_scope: listOf(out_of_scope) } };
}
