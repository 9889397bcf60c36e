import type { AllRoutes } from '../../shared/contract/index.ts';
import { BASE_PATH } from '../../shared/contract/route.ts';
import { queryString } from '../text/query-string.ts';
import type { RouteName } from './types.ts';

type Addresses = { [Name in RouteName]?: [AllRoutes[Name]['methods'][number], AllRoutes[Name]['path']] };

/** Importing the declarations themselves would bring zod to the browser. The compiler holds this table to them. */
const ROUTES = {
  getMe: ['GET', '/me'],
  acceptInvitation: ['POST', '/invitations/accept'],
  requestSignIn: ['POST', '/sign-in'],
  acceptSignIn: ['POST', '/sign-in/accept'],
  listKeys: ['GET', '/api-keys'],
  createKey: ['POST', '/api-keys'],
  revokeKey: ['DELETE', '/api-keys/{key_id}'],
  listCategories: ['GET', '/categories'],
  listTemplates: ['GET', '/templates/vulnerabilities'],
  createProject: ['POST', '/projects'],
  updateProject: ['PATCH', '/projects/{project_uuid}'],
  setProjectStatus: ['POST', '/projects/{project_uuid}/status'],
  deleteProject: ['DELETE', '/projects/{project_uuid}'],
  restoreProject: ['POST', '/projects/{project_uuid}/restore'],
  assignTester: ['PUT', '/projects/{project_uuid}/members/{user_id}'],
  unassignTester: ['DELETE', '/projects/{project_uuid}/members/{user_id}'],
  listClients: ['GET', '/clients'],
  getClient: ['GET', '/clients/{client_id}'],
  createClient: ['POST', '/clients'],
  updateClient: ['PATCH', '/clients/{client_id}'],
  deleteClient: ['DELETE', '/clients/{client_id}'],
  purgeClient: ['POST', '/clients/{client_id}/purge'],
  inviteClientUser: ['POST', '/clients/{client_id}/users/invite'],
  removeClientUser: ['DELETE', '/clients/{client_id}/users/{user_id}'],
  listTeams: ['GET', '/teams'],
  getTeam: ['GET', '/teams/{team_id}'],
  createTeam: ['POST', '/teams'],
  updateTeam: ['PATCH', '/teams/{team_id}'],
  deleteTeam: ['DELETE', '/teams/{team_id}'],
  addTeamMember: ['PUT', '/teams/{team_id}/members/{user_id}'],
  removeTeamMember: ['DELETE', '/teams/{team_id}/members/{user_id}'],
  listUsers: ['GET', '/users'],
  getUser: ['GET', '/users/{user_id}'],
  createUser: ['POST', '/users'],
  updateUser: ['PATCH', '/users/{user_id}'],
  deleteUser: ['DELETE', '/users/{user_id}'],
  resendInvitation: ['POST', '/users/{user_id}/invitation'],
  getTemplate: ['GET', '/templates/vulnerabilities/{template_id}'],
  createTemplate: ['POST', '/templates/vulnerabilities'],
  updateTemplate: ['PATCH', '/templates/vulnerabilities/{template_id}'],
  deleteTemplate: ['DELETE', '/templates/vulnerabilities/{template_id}'],
  importTemplates: ['POST', '/templates/vulnerabilities/import-csv'],
  exportTemplates: ['GET', '/templates/vulnerabilities/export'],
  createReportTemplate: ['POST', '/templates/reports'],
  getStarterTemplate: ['GET', '/templates/reports/starter'],
  deleteReportTemplate: ['DELETE', '/templates/reports/{template_id}'],
  createCategory: ['POST', '/categories'],
  renameCategory: ['PATCH', '/categories/{entry_id}'],
  listProjectTypes: ['GET', '/project-types'],
  createProjectType: ['POST', '/project-types'],
  renameProjectType: ['PATCH', '/project-types/{entry_id}'],
  listIndustries: ['GET', '/industries'],
  createIndustry: ['POST', '/industries'],
  renameIndustry: ['PATCH', '/industries/{entry_id}'],
  listAuditLog: ['GET', '/audit-log'],
  listProjects: ['GET', '/projects'],
  getProject: ['GET', '/projects/{project_uuid}'],
  listProjectFindings: ['GET', '/projects/{project_uuid}/findings'],
  exportFindings: ['GET', '/projects/{project_uuid}/findings/export'],
  createFinding: ['POST', '/projects/{project_uuid}/findings'],
  createFindingFromTemplate: ['POST', '/projects/{project_uuid}/findings/template'],
  importFindings: ['POST', '/projects/{project_uuid}/findings/import-csv'],
  importScan: ['POST', '/projects/{project_uuid}/findings/import-scan'],
  updateFindings: ['PATCH', '/findings'],
  deleteFindings: ['DELETE', '/findings'],
  getFinding: ['GET', '/findings/{finding_uuid}'],
  updateFinding: ['PATCH', '/findings/{finding_uuid}'],
  deleteFinding: ['DELETE', '/findings/{finding_uuid}'],
  restoreFinding: ['POST', '/findings/{finding_uuid}/restore'],
  listEvidence: ['GET', '/findings/{finding_uuid}/evidence'],
  addEvidence: ['POST', '/findings/{finding_uuid}/evidence'],
  downloadEvidence: ['GET', '/findings/{finding_uuid}/evidence/{evidence_id}'],
  deleteEvidence: ['DELETE', '/findings/{finding_uuid}/evidence/{evidence_id}'],
  listComments: ['GET', '/findings/{finding_uuid}/comments'],
  createComment: ['POST', '/findings/{finding_uuid}/comments'],
  listRetests: ['GET', '/findings/{finding_uuid}/retests'],
  requestRetest: ['POST', '/findings/{finding_uuid}/retests'],
  answerRetest: ['PATCH', '/findings/{finding_uuid}/retests/{retest_id}'],
  listOpenRetests: ['GET', '/retests'],
  listReports: ['GET', '/projects/{project_uuid}/reports'],
  createReport: ['POST', '/projects/{project_uuid}/reports'],
  uploadReport: ['POST', '/projects/{project_uuid}/reports/upload'],
  publishReport: ['PATCH', '/projects/{project_uuid}/reports/{report_id}'],
  deleteReport: ['DELETE', '/projects/{project_uuid}/reports/{report_id}'],
  downloadReport: ['GET', '/projects/{project_uuid}/reports/{report_id}/download'],
  listReportTemplates: ['GET', '/templates/reports'],
} as const satisfies Addresses;

export type UsedRoute = keyof typeof ROUTES;

export interface UrlParts {
  path?: Record<string, unknown>;
  query?: Record<string, unknown>;
}

export function addressOf(name: UsedRoute, { path = {}, query = {} }: UrlParts): { method: string; url: string } {
  const [method, template] = ROUTES[name];
  const filled = template.replace(/\{(\w+)\}/g, (_, placeholder: string) =>
    encodeURIComponent(String(path[placeholder])),
  );
  return { method, url: BASE_PATH + filled + queryString(query) };
}
