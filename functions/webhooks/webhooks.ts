import type { Caller } from '../../shared/access/caller.ts';
import { webhookRoutes as routes } from '../../shared/contract/webhooks.ts';
import { refersToNothing, throwIfAny } from '../../shared/domain/failure.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import type { Instant } from '../../shared/domain/time.ts';
import { firstVersion, revise } from '../../shared/domain/versioned.ts';
import { newWebhookSecret, type Webhook } from '../../shared/domain/webhook.ts';
import { handle } from '../../shared/http/handler.ts';
import { visibleProjects } from '../../shared/http/scope.ts';
import { refusalOf } from '../../shared/outbound/call-out.ts';
import { addWebhook, hasEnded, removeWebhook, saveWebhook, webhooksOf } from '../../shared/store/webhooks.ts';

const viewOf = async (webhook: Webhook, now: Instant) => ({
  ...webhook,
  active: webhook.active && !(await hasEnded(webhook, now)),
  expires_at: webhook.key?.expires_at ?? null,
});

/** A key that expires cannot leave behind a webhook that outlasts it. A browser's key can, as it can make keys. */
function endingOf({ id: user_id, key: { id, expires_at, sign_in } }: Caller): Webhook['key'] {
  return expires_at === null || sign_in ? null : { id, user_id, expires_at };
}

/** What is sent back unchanged is not judged again, so a webhook can be turned off after its project is lost. */
async function checkFields(caller: Caller, { url, project_id }: Partial<Webhook>, current?: Webhook): Promise<void> {
  const refusal = url !== undefined && url !== current?.url && (await refusalOf(url));
  const isUnseen =
    project_id && project_id !== current?.project_id && (await visibleProjects(caller, { project_id })).length === 0;
  throwIfAny({
    ...(refusal && { url: [`The url field ${refusal}.`] }),
    ...(isUnseen && refersToNothing('project_id')),
  });
}

export const listWebhooks = handle(routes.listWebhooks, {
  async run({ caller, query, now }) {
    const webhooks = await webhooksOf(query.user_id ?? caller.id);
    return paginate(await Promise.all(webhooks.map((webhook) => viewOf(webhook, now))), pageOf(query));
  },
});

export const getWebhook = handle(routes.getWebhook, {
  run: async ({ target, now }) => ({ data: await viewOf(target.webhook, now) }),
});

export const createWebhook = handle(routes.createWebhook, {
  check: ({ caller, body }) => checkFields(caller, body),

  async run({ caller, actor, body, now }) {
    const webhook = await addWebhook(actor, {
      ...body,
      project_id: body.project_id ?? null,
      user_id: caller.id,
      secret: newWebhookSecret(),
      key: endingOf(caller),
      set_by: null,
      failing_since: null,
      ...firstVersion(now),
    });
    return { data: await viewOf(webhook, now) };
  },
});

export const updateWebhook = handle(routes.updateWebhook, {
  check: ({ caller, target, body }) => checkFields(caller, body, target.webhook),

  async run({ caller, actor, target, body, now }) {
    const before = await viewOf(target.webhook, now);
    // A new URL, or a new start, is as good as a new webhook.
    const startsAnew = (body.url ?? before.url) !== before.url || (body.active && !before.active);
    const set_by = caller.id === before.user_id ? null : caller.id;
    const fresh = startsAnew && { key: endingOf(caller), set_by, failing_since: null };
    const webhook = revise(target.webhook, { active: before.active, ...body, ...fresh }, now);
    await saveWebhook(actor, webhook);
    return { data: await viewOf(webhook, now) };
  },
});

export const deleteWebhook = handle(routes.deleteWebhook, {
  async run({ actor, target }) {
    await removeWebhook(actor, target.webhook);
    return {};
  },
});
