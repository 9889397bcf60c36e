// The package's `assay/client`.
export { ApiError } from './api-error.ts';
export { type Client, type ClientOptions, createClient } from './client.ts';
export type { Answer, Body, CallOptions, Input, Item, Progress, Query, RouteName } from './types.ts';
export { verifyWebhook, type WebhookEvent } from './webhooks.ts';
