import { page } from './page.ts';

/** Every page of a signed-in user. The first that matches, and that the user has the right to, is shown. */
const PAGES = [
  page('/', async () => (await import('../projects/projects-page.tsx')).ProjectsPage),
  page(
    '/projects/{projectUuid}/new',
    async () => (await import('../editor/new-finding-page.tsx')).NewFindingPage,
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
];

export const pagesAt = (path: string) => PAGES.flatMap((match) => match(path) ?? []);
