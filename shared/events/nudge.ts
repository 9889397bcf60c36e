import type { Channel } from '../domain/delivery.ts';
import { enqueue } from '../queues/send.ts';

/** Has what is due on a channel sent now. If this fails or is lost, the sweep does it within a minute. */
export const nudge = ({ user_id, webhook_id }: Channel): Promise<void> =>
  enqueue('deliveryQueue', { user_id, webhook_id });
