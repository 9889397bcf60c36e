import { dataOf } from '../../../support/builders.ts';
import type { Operations, Stage } from './stage.ts';

async function newOwners({ make }: Stage) {
  const [company, team] = await Promise.all([make.company(), make.team()]);
  return { client_id: company.id, team_id: team.id };
}

async function newReport({ newProject, admin }: Stage) {
  const reports = `${(await newProject()).path}/reports`;
  const { id } = await dataOf(admin.upload(`${reports}/upload`, '%PDF-1.7', 'report.pdf'), 201);
  return { reports, path: `${reports}/${id}` };
}

export const PROJECT_OPERATIONS: Operations = {
  async createProject(stage) {
    const owners = await newOwners(stage);
    const send = stage.request('POST', '/projects', { name: 'Test', description: stage.word, ...owners });
    return { send, effect: stage.shows(`/projects?team_id=${owners.team_id}`) };
  },
  async updateProject(stage) {
    const [{ path }, owners] = await Promise.all([stage.newProject(await newOwners(stage)), newOwners(stage)]);
    const send = stage.request('PATCH', path, { description: stage.word, ...owners });
    return { send, effect: stage.shows(`/projects?client_id=${owners.client_id}`) };
  },
  async setProjectStatus(stage) {
    const { path } = await stage.newProject(await newOwners(stage));
    const send = stage.request('POST', `${path}/status`, { status: 'archived' });
    return { send, effect: stage.shows(path, '"archived"') };
  },
  async deleteProject(stage) {
    const { path } = await stage.newProject(await newOwners(stage));
    return { send: stage.request('DELETE', path), effect: stage.isGone(path) };
  },
  async restoreProject(stage) {
    const owners = await newOwners(stage);
    const { path } = await stage.newProject({ name: stage.word, ...owners });
    await dataOf(stage.admin.delete(path));
    const effect = stage.shows(`/projects?team_id=${owners.team_id}`);
    return { send: stage.request('POST', `${path}/restore`), effect };
  },
  async assignTester({ newProject, make, request, shows }) {
    const [{ path }, tester] = await Promise.all([newProject(), make.user('pentester')]);
    return { send: request('PUT', `${path}/members/${tester.id}`), effect: shows(path, tester.email) };
  },
  async unassignTester({ newProject, make, admin, request, lacks }) {
    const [{ path }, tester] = await Promise.all([newProject(), make.user('pentester')]);
    await dataOf(admin.put(`${path}/members/${tester.id}`));
    return { send: request('DELETE', `${path}/members/${tester.id}`), effect: lacks(path, tester.email) };
  },

  async createReport({ newProject, request, shows }) {
    const reports = `${(await newProject()).path}/reports`;
    return { send: request('POST', reports, { format: 'docx' }), effect: shows(reports, 'docx') };
  },
  async uploadReport({ newProject, upload, shows }) {
    const reports = `${(await newProject()).path}/reports`;
    return { send: upload(`${reports}/upload`, '%PDF-1.7', 'report.pdf'), effect: shows(reports, 'pdf') };
  },
  async publishReport(stage) {
    const { reports, path } = await newReport(stage);
    return {
      send: stage.request('PATCH', path, { published: true }),
      effect: stage.shows(reports, '"published":true'),
    };
  },
  async deleteReport(stage) {
    const { reports, path } = await newReport(stage);
    return { send: stage.request('DELETE', path), effect: stage.lacks(reports, 'pdf') };
  },
};
