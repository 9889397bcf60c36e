import { dataOf } from '../../../support/builders.ts';
import { csvOf, titlesOf } from '../sample-files.ts';
import type { Operations, Stage } from './stage.ts';

const TEMPLATES = '/templates/vulnerabilities';
const REPORT_TEMPLATES = '/templates/reports';

let starter: Promise<Buffer> | undefined;

async function uploadStarter({ admin, upload, word }: Stage) {
  starter ??= admin.get(`${REPORT_TEMPLATES}/starter`).then(({ bytes }) => bytes);
  return upload(REPORT_TEMPLATES, await starter, `${word}.docx`);
}

const createEntry =
  (list: string) =>
  ({ request, shows, word }: Stage) => ({ send: request('POST', list, { name: word }), effect: shows(list) });

const renameEntry =
  (list: string) =>
  ({ request, shows, word }: Stage) => ({ send: request('PATCH', `${list}/2`, { name: word }), effect: shows(list) });

export const LIBRARY_OPERATIONS: Operations = {
  createTemplate: ({ request, shows, word }) => ({
    send: request('POST', TEMPLATES, { title: word, impact: 'low', probability: 'low' }),
    effect: shows(TEMPLATES),
  }),
  async updateTemplate({ make, request, shows, word }) {
    const path = `${TEMPLATES}/${(await make.template()).id}`;
    return { send: request('PATCH', path, { title: word }), effect: shows(path) };
  },
  async deleteTemplate({ make, request, isGone }) {
    const path = `${TEMPLATES}/${(await make.template()).id}`;
    return { send: request('DELETE', path), effect: isGone(path) };
  },
  importTemplates: ({ upload, shows, word }) => ({
    send: upload(`${TEMPLATES}/import-csv`, csvOf(titlesOf(word, 3)), 'templates.csv'),
    effect: shows(TEMPLATES, word, 3),
  }),
  importLibrary: ({ upload, shows, word }) => ({
    send: upload(`${TEMPLATES}/import`, csvOf(titlesOf(word, 3)), 'library'),
    effect: shows(TEMPLATES, word, 3),
  }),

  createReportTemplate: async (stage) => ({ send: await uploadStarter(stage), effect: stage.shows(REPORT_TEMPLATES) }),
  async deleteReportTemplate(stage) {
    const { id } = await dataOf((await uploadStarter(stage))({}), 201);
    return { send: stage.request('DELETE', `${REPORT_TEMPLATES}/${id}`), effect: stage.lacks(REPORT_TEMPLATES) };
  },

  createCategory: createEntry('/categories'),
  renameCategory: renameEntry('/categories'),
  createProjectType: createEntry('/project-types'),
  renameProjectType: renameEntry('/project-types'),
  createIndustry: createEntry('/industries'),
  renameIndustry: renameEntry('/industries'),
};
