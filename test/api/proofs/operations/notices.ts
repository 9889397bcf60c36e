import { dataOf } from '../../../support/builders.ts';
import type { Operations, Stage } from './stage.ts';

/** It is off, so its address is never called. */
const webhookAt = (word: string) => ({ url: `http://127.0.0.1:4000/${word}`, active: false });

/** A user may have only ten webhooks, so each operation has its own. */
async function owner({ make }: Stage) {
  const { id, api } = await make.user('pentester');
  const request = (method: string, path: string, json?: object) => (headers) =>
    api.send(method, path, { json, headers });
  return { api, request, list: `/webhooks?user_id=${id}` };
}

export const NOTICE_OPERATIONS: Operations = {
  async updateMe(stage) {
    const { api, request } = await owner(stage);
    const effect = async () => Number((await dataOf(api.get('/me'))).notifications === 'off');
    return { send: request('PATCH', '/me', { notifications: 'off' }), effect };
  },
  async createWebhook(stage) {
    const { request, list } = await owner(stage);
    return { send: request('POST', '/webhooks', webhookAt(stage.word)), effect: stage.shows(list) };
  },
  async updateWebhook(stage) {
    const { api, request, list } = await owner(stage);
    const { id } = await dataOf(api.post('/webhooks', webhookAt('old')), 201);
    return { send: request('PATCH', `/webhooks/${id}`, webhookAt(stage.word)), effect: stage.shows(list) };
  },
  async deleteWebhook(stage) {
    const { api, request, list } = await owner(stage);
    const { id } = await dataOf(api.post('/webhooks', webhookAt(stage.word)), 201);
    return { send: request('DELETE', `/webhooks/${id}`), effect: stage.lacks(list) };
  },
};
