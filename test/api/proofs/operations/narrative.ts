import { sha256 } from '../../../../shared/domain/secrets.ts';
import { dataOf } from '../../../support/builders.ts';
import { PNG } from '../../../support/samples.ts';
import type { Operations, Stage } from './stage.ts';

async function newEvidence({ newProject, admin }: Stage) {
  const list = `${(await newProject()).path}/evidence`;
  const { id } = await dataOf(admin.upload(list, PNG, 'plan.png'), 201);
  return { list, path: `${list}/${id}` };
}

export const NARRATIVE_OPERATIONS: Operations = {
  async updateNarrative({ newProject, request, shows, word }) {
    const path = `${(await newProject()).path}/narrative`;
    const send = request('PUT', path, { executive_summary: word, sections: [{ title: `On ${word}` }] });
    const halves = [shows(path, `:"${word}`), shows(path, `On ${word}`)];
    return { send, effect: async () => ((await halves[0]()) + (await halves[1]())) / 2 };
  },
  async addProjectEvidence({ newProject, upload, shows, word }) {
    const list = `${(await newProject()).path}/evidence`;
    return { send: upload(list, PNG, `${word}.png`), effect: shows(list) };
  },
  async updateProjectEvidence(stage) {
    const { list, path } = await newEvidence(stage);
    return { send: stage.request('PATCH', path, { caption: stage.word }), effect: stage.shows(list) };
  },
  async deleteProjectEvidence(stage) {
    const { list, path } = await newEvidence(stage);
    return { send: stage.request('DELETE', path), effect: stage.lacks(list, 'plan.png') };
  },
  uploadLogo({ upload, shows, word }) {
    const logo = Buffer.concat([PNG, Buffer.from(word)]);
    return { send: upload('/settings/logo', logo, 'logo.png'), effect: shows('/branding', sha256(logo).slice(0, 12)) };
  },
};
