export type ProjectTab = 'findings' | 'summary' | 'reports' | 'import';

export const links = {
  projects: '#/',
  findings: '#/findings',
  retests: '#/retests',
  keys: '#/keys',
  project: (uuid: string, tab: ProjectTab = 'findings') => `#/projects/${uuid}${tab === 'findings' ? '' : `/${tab}`}`,
  newFinding: (projectUuid: string) => `#/projects/${projectUuid}/new`,
  reorder: (projectUuid: string) => `#/projects/${projectUuid}/order`,
  finding: (uuid: string) => `#/findings/${uuid}`,
  editFinding: (uuid: string) => `#/findings/${uuid}/edit`,
  history: (uuid: string) => `#/findings/${uuid}/history`,
};
