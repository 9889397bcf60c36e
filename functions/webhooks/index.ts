import { webhookRoutes } from '../../shared/contract/webhooks.ts';
import { serve } from '../../shared/http/serve.ts';
import * as deliveries from './deliveries.ts';
import * as webhooks from './webhooks.ts';

export const handler = serve(webhookRoutes, { ...webhooks, ...deliveries });
