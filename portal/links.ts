import { queryString } from '../shared/api-client/query-string.ts';

export type ProjectTab = 'findings' | 'hosts' | 'summary' | 'reports' | 'import';

export const links = {
  home: '#/',
  projects: '#/projects',
  findings: '#/findings',
  /** A list of findings, in one project or across all. The filters have the API's names. */
  findingsWhere: (filters: Record<string, string | number | boolean | undefined>, projectUuid?: string) =>
    `${projectUuid ? `#/projects/${projectUuid}` : '#/findings'}${queryString(filters)}`,
  retests: '#/retests',
  answeredRetests: '#/retests?answered=true',
  keys: '#/account/keys',
  webhooks: '#/account/webhooks',
  webhook: (id: number | string) => `#/account/webhooks/${id}`,
  notifications: '#/account/notifications',
  clients: '#/clients',
  client: (id: number | string) => `#/clients/${id}`,
  templates: '#/templates',
  newTemplate: '#/templates/new',
  importTemplates: '#/templates/import',
  reportTemplates: '#/templates/reports',
  template: (id: number | string) => `#/templates/${id}`,
  editTemplate: (id: number | string) => `#/templates/${id}/edit`,
  staff: '#/firm/people',
  user: (id: number | string) => `#/firm/people/${id}`,
  teams: '#/firm/teams',
  team: (id: number | string) => `#/firm/teams/${id}`,
  settings: '#/firm/settings',
  standardSections: '#/firm/settings/sections',
  lists: '#/firm/lists',
  auditLog: '#/firm/audit-log',
  newProject: '#/projects/new',
  deletedProjects: '#/projects/deleted',
  editProject: (uuid: string) => `#/projects/${uuid}/edit`,
  project: (uuid: string, tab: ProjectTab = 'findings') => `#/projects/${uuid}${tab === 'findings' ? '' : `/${tab}`}`,
  narrative: (projectUuid: string, field?: string) => `#/projects/${projectUuid}/narrative${queryString({ field })}`,
  newFinding: (projectUuid: string) => `#/projects/${projectUuid}/new`,
  reorder: (projectUuid: string) => `#/projects/${projectUuid}/order`,
  finding: (uuid: string) => `#/findings/${uuid}`,
  editFinding: (uuid: string, field?: string) => `#/findings/${uuid}/edit${queryString({ field })}`,
  history: (uuid: string) => `#/findings/${uuid}/history`,
};
