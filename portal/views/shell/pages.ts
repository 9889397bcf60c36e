import { page } from './page.ts';

/** Every page of a signed-in user. The first that matches, and that the user has the right to, is shown. */
const PAGES = [
  page('/', async () => (await import('../overview/overview-page.tsx')).OverviewPage),
  page('/projects', async () => (await import('../projects/projects-page.tsx')).ProjectsPage),
  page(
    '/projects/new',
    async () => (await import('../project-form/project-form-pages.tsx')).NewProjectPage,
    'publishes',
  ),
  page(
    '/projects/deleted',
    async () => (await import('../projects/deleted-projects-page.tsx')).DeletedProjectsPage,
    'isManagement',
  ),
  page(
    '/projects/{uuid}/edit',
    async () => (await import('../project-form/project-form-pages.tsx')).EditProjectPage,
    'publishes',
  ),
  page(
    '/projects/{projectUuid}/new',
    async () => (await import('../editor/new-finding-page.tsx')).NewFindingPage,
    'edits',
  ),
  page(
    '/projects/{uuid}/narrative',
    async () => (await import('../narrative/narrative-page.tsx')).NarrativePage,
    'edits',
  ),
  page('/projects/{projectUuid}/order', async () => (await import('../order/order-page.tsx')).OrderPage, 'edits'),
  page('/projects/{uuid}/{tab?}', async () => (await import('../project/project-page.tsx')).ProjectPage),

  page('/findings', async () => (await import('../findings/all-findings-page.tsx')).AllFindingsPage),
  page('/findings/{uuid}/history', async () => (await import('../history/history-page.tsx')).HistoryPage, 'isStaff'),
  page('/findings/{uuid}', async () => (await import('../finding/finding-page.tsx')).FindingPage),
  page('/findings/{uuid}/edit', async () => (await import('../editor/edit-finding-page.tsx')).EditFindingPage, 'edits'),
  page('/findings/{uuid}/edit', async () => (await import('../finding/finding-page.tsx')).FindingPage),
  page('/retests', async () => (await import('../retests/retests-page.tsx')).RetestsPage),

  page('/keys', async () => (await import('../account/keys-page.tsx')).KeysPage),
  page('/account/keys', async () => (await import('../account/keys-page.tsx')).KeysPage),
  page('/account/webhooks', async () => (await import('../webhooks/webhooks-page.tsx')).WebhooksPage),
  page('/account/webhooks/{id}', async () => (await import('../webhooks/webhook-page.tsx')).WebhookPage),
  page('/account/notifications', async () => (await import('../account/notifications-page.tsx')).NotificationsPage),

  page('/clients', async () => (await import('../clients/clients-page.tsx')).ClientsPage, 'isStaff'),
  page('/clients/{id}', async () => (await import('../clients/client-page.tsx')).ClientPage, 'isStaff'),

  page('/templates', async () => (await import('../library/library-page.tsx')).LibraryPage, 'isStaff'),
  page(
    '/templates/reports',
    async () => (await import('../library/report-templates-page.tsx')).ReportTemplatesPage,
    'isStaff',
  ),
  page('/templates/import', async () => (await import('../library/import-page.tsx')).ImportPage, 'edits'),
  page('/templates/new', async () => (await import('../library/template-form-pages.tsx')).NewTemplatePage, 'edits'),
  page('/templates/{id}', async () => (await import('../library/template-page.tsx')).TemplatePage, 'isStaff'),
  page(
    '/templates/{id}/edit',
    async () => (await import('../library/template-form-pages.tsx')).EditTemplatePage,
    'publishes',
  ),

  page('/firm/people', async () => (await import('../people/staff-page.tsx')).StaffPage, 'isManagement'),
  page('/firm/people/{id}', async () => (await import('../people/user-page.tsx')).UserPage, 'isAdmin'),
  page('/firm/teams', async () => (await import('../teams/teams-page.tsx')).TeamsPage, 'isManagement'),
  page('/firm/teams/{id}', async () => (await import('../teams/team-page.tsx')).TeamPage, 'isManagement'),
  page('/firm/settings', async () => (await import('../settings/settings-page.tsx')).SettingsPage, 'isAdmin'),
  page(
    '/firm/settings/sections',
    async () => (await import('../settings/sections-page.tsx')).SectionsPage,
    'administers',
  ),
  page('/firm/lists', async () => (await import('../firm/lists-page.tsx')).ListsPage, 'isAdmin'),
  page('/firm/audit-log', async () => (await import('../firm/audit-page.tsx')).AuditPage, 'isAdmin'),
];

export const pagesAt = (path: string) => PAGES.flatMap((match) => match(path) ?? []);
