/*
 * The exact status of every route, for an admin, a manager, a pentester and a portal user, in that order. The last
 * three belong to one engagement. `own` is a thing of that engagement, `foreign` one of another, and `missing` one that
 * does not exist. A route that names no thing has only `own`.
 */

const everyone = (yes = 200) => ({ own: [yes, yes, yes, yes] });
const staff = (yes = 200) => ({ own: [yes, yes, yes, 403] });
const management = (yes = 200) => ({ own: [yes, yes, 403, 403] });
const admins = (yes = 200) => ({ own: [yes, 403, 403, 403] });

const thoseWhoSeeIt = (yes = 200) => ({
  own: [yes, yes, yes, yes],
  foreign: [yes, 404, 404, 404],
  missing: [404, 404, 404, 404],
});

const itsStaff = (yes = 200) => ({
  own: [yes, yes, yes, 403],
  foreign: [yes, 404, 404, 403],
  missing: [404, 404, 404, 403],
});

const itsManagers = { own: [200, 200, 403, 403], foreign: [200, 404, 403, 403], missing: [404, 404, 403, 403] };

const allButTesters = { own: [200, 200, 403, 200], foreign: [200, 404, 403, 404], missing: [404, 404, 403, 404] };

const anyManager = (yes = 200) => ({
  own: [yes, yes, 403, 403],
  foreign: [yes, yes, 403, 403],
  missing: [404, 404, 403, 403],
});

const anyAdmin = { own: [200, 403, 403, 403], foreign: [200, 403, 403, 403], missing: [404, 403, 403, 403] };

const thoseWhoSeeTheClient = {
  own: [200, 200, 200, 200],
  foreign: [200, 200, 404, 404],
  missing: [404, 404, 404, 404],
};

const itsMembers = { own: [200, 200, 200, 403], foreign: [200, 403, 403, 403], missing: [404, 404, 404, 403] };

export const EXPECTATIONS = {
  listFindings: everyone(),
  listProjectFindings: thoseWhoSeeIt(),
  exportFindings: thoseWhoSeeIt(),
  getFinding: thoseWhoSeeIt(),
  createFinding: itsStaff(201),
  createFindingFromTemplate: itsStaff(201),
  updateFinding: itsStaff(),
  updateRemediation: itsStaff(),
  deleteFinding: itsStaff(),
  restoreFinding: itsStaff(),
  updateFindings: staff(),
  deleteFindings: staff(),
  reorderFindings: itsStaff(),
  getFindingHistory: itsStaff(),
  getFindingFieldMapping: staff(),
  restoreFindings: staff(),
  reviewFinding: itsStaff(),
  acceptRisk: allButTesters,
  withdrawAcceptance: allButTesters,
  mergeFindings: itsStaff(),
  assignReferences: itsStaff(),
  listHosts: thoseWhoSeeIt(),

  listProjects: everyone(),
  getProject: thoseWhoSeeIt(),
  createProject: { own: [201, 201, 403, 403], foreign: [201, 422, 403, 403], missing: [422, 422, 403, 403] },
  updateProject: itsManagers,
  setProjectStatus: itsStaff(),
  deleteProject: itsManagers,
  restoreProject: itsManagers,
  assignTester: itsManagers,
  unassignTester: itsManagers,
  followUpProject: { ...itsManagers, own: [201, 201, 403, 403], foreign: [201, 404, 403, 403] },
  getDashboard: everyone(),
  getNarrative: itsStaff(),
  updateNarrative: itsStaff(),
  getReleaseCheck: itsStaff(),

  listClients: everyone(),
  getClient: thoseWhoSeeTheClient,
  createClient: management(201),
  updateClient: anyManager(),
  deleteClient: anyManager(),
  purgeClient: anyAdmin,
  listClientUsers: thoseWhoSeeTheClient,
  inviteClientUser: anyManager(201),
  removeClientUser: anyManager(),

  listTeams: staff(),
  listTeamsByPage: staff(),
  listOwnTeams: staff(),
  getTeam: itsMembers,
  getTeamStatistics: itsMembers,
  createTeam: admins(201),
  updateTeam: anyAdmin,
  deleteTeam: anyAdmin,
  addTeamMember: anyAdmin,
  removeTeamMember: anyAdmin,

  listTemplates: staff(),
  exportTemplates: staff(),
  getTemplate: { own: [200, 200, 200, 403], foreign: [200, 200, 200, 403], missing: [404, 404, 404, 403] },
  createTemplate: staff(201),
  createTemplateFromFinding: itsStaff(201),
  updateTemplate: anyManager(),
  deleteTemplate: anyManager(),
  getTemplateFieldMapping: staff(),

  importFindings: itsStaff(),
  importScan: itsStaff(),
  importTemplates: staff(),
  importLibrary: staff(),
  addEvidence: itsStaff(201),
  addProjectEvidence: itsStaff(201),
  uploadLogo: admins(),
  uploadReport: itsStaff(201),
  createReportTemplate: management(201),
  createFile: staff(201),
  // Here the own upload is the caller's, and the foreign one another user's.
  finishUpload: { own: [200, 200, 200, 403], foreign: [404, 404, 404, 403], missing: [404, 404, 404, 403] },

  listEvidence: thoseWhoSeeIt(),
  downloadEvidence: thoseWhoSeeIt(302),
  updateEvidence: itsStaff(),
  deleteEvidence: itsStaff(),
  listProjectEvidence: itsStaff(),
  downloadProjectEvidence: itsStaff(302),
  updateProjectEvidence: itsStaff(),
  deleteProjectEvidence: itsStaff(),
  listComments: thoseWhoSeeIt(),
  createComment: thoseWhoSeeIt(201),
  // Here the comment is an admin's.
  updateComment: { own: [200, 403, 403, 403], foreign: [200, 404, 404, 404], missing: [404, 404, 404, 404] },
  deleteComment: { ...thoseWhoSeeIt(), own: [200, 200, 403, 403] },
  listRetests: thoseWhoSeeIt(),
  requestRetest: thoseWhoSeeIt(201),
  answerRetest: itsStaff(),
  listOpenRetests: everyone(),

  listReports: thoseWhoSeeIt(),
  createReport: itsStaff(201),
  previewReport: itsStaff(),
  publishReport: itsManagers,
  deleteReport: itsManagers,
  downloadReport: thoseWhoSeeIt(302),
  listReportTemplates: staff(),
  getStarterTemplate: staff(302),
  deleteReportTemplate: anyManager(),

  listJobs: everyone(),
  // Here the own job is the caller's, and the foreign one another user's.
  getJob: { own: [200, 200, 200, 200], foreign: [404, 404, 404, 404], missing: [404, 404, 404, 404] },

  getMe: everyone(),
  updateMe: everyone(),
  listUsers: management(),
  // Here the own user is staff, and the foreign one a portal user.
  getUser: { own: [200, 200, 403, 403], foreign: [200, 404, 403, 403], missing: [404, 404, 403, 403] },
  resendInvitation: { own: [200, 403, 403, 403], foreign: [200, 200, 403, 403], missing: [404, 404, 403, 403] },
  createUser: admins(201),
  updateUser: anyAdmin,
  deleteUser: anyAdmin,
  acceptInvitation: everyone(201),
  requestSignIn: everyone(),
  acceptSignIn: everyone(201),
  listKeys: everyone(),
  createKey: everyone(201),
  // Here the own key is the caller's.
  revokeKey: thoseWhoSeeIt(),

  listCategories: everyone(),
  createCategory: admins(201),
  renameCategory: anyAdmin,
  listProjectTypes: everyone(),
  createProjectType: admins(201),
  renameProjectType: anyAdmin,
  listIndustries: everyone(),
  createIndustry: admins(201),
  renameIndustry: anyAdmin,

  getSso: admins(),
  setSso: admins(),
  deleteSso: admins(),
  startSso: everyone(),
  acceptSso: everyone(201),
  getSettings: staff(),
  updateSettings: admins(),
  deleteLogo: admins(),
  getBranding: everyone(),
  downloadLogo: everyone(302),

  listWebhooks: everyone(),
  createWebhook: everyone(201),
  // Here the own webhook is the caller's.
  getWebhook: thoseWhoSeeIt(),
  updateWebhook: thoseWhoSeeIt(),
  deleteWebhook: thoseWhoSeeIt(),
  testWebhook: thoseWhoSeeIt(),
  listDeliveries: thoseWhoSeeIt(),
  retryDelivery: thoseWhoSeeIt(),

  listAuditLog: admins(),
  getHealth: everyone(),
  getOpenApi: everyone(),
};

/** The only routes that answer without a key. */
export const PUBLIC = [
  'acceptInvitation',
  'requestSignIn',
  'acceptSignIn',
  'startSso',
  'acceptSso',
  'getBranding',
  'downloadLogo',
  'getHealth',
  'getOpenApi',
];
