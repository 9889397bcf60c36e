import * as z from 'zod';
import { ADMINS, EVERYONE } from '../access/caller.ts';
import { DELIVERY_STATUSES } from '../domain/delivery.ts';
import { EVENT_TYPES, matchesPattern } from '../domain/events/catalogue.ts';
import { LIMITS } from '../domain/limits.ts';
import { WEBHOOK_FORMATS } from '../domain/webhook.ts';
import { choice, clearable, flag, id, line, listOf, name, withDefault } from './input.ts';
import { idFilter, paging, Totals } from './listing.ts';
import { data, seconds } from './output.ts';
import type { Routes } from './route.ts';

const WebhookItem = z
  .object({
    id: z.int(),
    user_id: z.int(),
    url: z.string(),
    events: z.array(z.string()),
    project_id: z.int().nullable(),
    format: z.enum(WEBHOOK_FORMATS),
    active: z.boolean(),
    expires_at: seconds.nullable().describe('Set if it ends with an expiring key.'),
    failing_since: seconds.nullable().describe('Since when every attempt has failed.'),
    created_at: seconds,
    updated_at: seconds,
  })
  .meta({ id: 'Webhook' });

const DeliveryItem = z
  .object({
    id: z.string().describe('Sent as the webhook-id header.'),
    event_id: z.string(),
    type: z.string(),
    status: z.enum(DELIVERY_STATUSES),
    attempts: z.int(),
    response_status: z.int().nullable().describe('Of the last attempt. Null if the receiver gave no answer.'),
    next_attempt_at: seconds.nullable(),
    created_at: seconds,
  })
  .meta({ id: 'Delivery' });

const url = line(LIMITS.webhookUrlCharacters).meta({ format: 'uri' });

const pattern = name.refine(
  (text) => EVENT_TYPES.some((type) => matchesPattern(text, type)),
  'must be a type of event, or a pattern such as finding.* or *',
);

const events = listOf(pattern, LIMITS.webhookPatterns)
  .refine((patterns) => patterns.length > 0, 'must name at least one type of event')
  .transform((patterns) => [...new Set(patterns)]);

const format = choice(WEBHOOK_FORMATS);

const ofWebhook = { access: { roles: EVERYONE, on: 'webhook' } } as const;

export const webhookRoutes = {
  listWebhooks: {
    methods: ['GET'],
    path: '/webhooks',
    summary: 'List your webhooks',
    access: { roles: EVERYONE, restricted: { user_id: ADMINS } },
    query: z.object({ user_id: idFilter, ...paging }),
    lists: WebhookItem,
    returns: Totals,
  },
  createWebhook: {
    methods: ['POST'],
    path: '/webhooks',
    summary: 'Create a webhook, which hears what you may read',
    access: { roles: EVERYONE },
    body: z.object({
      url,
      events: withDefault(events, ['*']),
      project_id: clearable(id),
      format: withDefault(format, 'json'),
      active: withDefault(flag, true),
    }),
    creates: true,
    secret: true,
    message: 'Webhook created successfully. Keep its secret safe: it is not shown again.',
    returns: data(WebhookItem.extend({ secret: z.string().describe('Shown once. Requests are signed with it.') })),
  },
  getWebhook: {
    ...ofWebhook,
    methods: ['GET'],
    path: '/webhooks/{webhook_id}',
    summary: 'Get a webhook',
    returns: data(WebhookItem),
  },
  updateWebhook: {
    ...ofWebhook,
    methods: ['PUT', 'PATCH'],
    path: '/webhooks/{webhook_id}',
    summary: 'Change the given fields of a webhook',
    body: z.object({ url, events, project_id: clearable(id), format, active: flag }).partial(),
    message: 'Webhook updated successfully.',
    returns: data(WebhookItem),
  },
  deleteWebhook: {
    ...ofWebhook,
    methods: ['DELETE'],
    path: '/webhooks/{webhook_id}',
    summary: 'Delete a webhook',
    message: 'Webhook deleted successfully.',
  },
  testWebhook: {
    ...ofWebhook,
    methods: ['POST'],
    path: '/webhooks/{webhook_id}/test',
    summary: 'Send a ping to a webhook',
    message: 'A ping is on its way.',
    returns: data(DeliveryItem),
  },
  listDeliveries: {
    ...ofWebhook,
    methods: ['GET'],
    path: '/webhooks/{webhook_id}/deliveries',
    summary: "List a webhook's deliveries of the last 30 days, newest first",
    query: z.object({ status: choice(DELIVERY_STATUSES).optional(), ...paging }),
    lists: DeliveryItem,
    returns: Totals,
  },
  retryDelivery: {
    methods: ['POST'],
    path: '/webhooks/{webhook_id}/deliveries/{delivery_id}/retry',
    summary: 'Send a delivery again',
    access: { roles: EVERYONE, on: 'delivery' },
    message: 'The delivery is on its way again.',
    returns: data(DeliveryItem),
  },
} as const satisfies Routes;
