import { type Channel, MAILBOX } from '../../shared/domain/delivery.ts';
import { after, type Instant, MINUTE } from '../../shared/domain/time.ts';
import { type Again, consume, type Receipt } from '../../shared/queues/consume.ts';
import { enqueue } from '../../shared/queues/send.ts';
import { changeState, stateOf } from '../../shared/store/channels.ts';
import { dueOn, nextDueOn } from '../../shared/store/deliveries.ts';
import type { ChannelState } from '../../shared/store/documents.ts';
import { type Lease, takeLease } from './lease.ts';
import { mailRound } from './mail.ts';
import { webhookRound } from './webhook.ts';

/*
 * A message names a channel that has deliveries due. One function at a time works on a channel, so a receiver that
 * hangs ties up one function, however many events wait for it. From then on it is served from a queue of its own.
 */

/** Room for one more round, at its slowest. */
const ROUND_MS = 45_000;

const SOON_MS = 30_000;

const CALLS_AT_ONCE = 25;
const NOTICES_IN_DIGEST = 500;

const now = () => new Date().toISOString();

/** A slow receiver gives up its place among the quick ones, and a function stops while it has time to let go. */
const mayGoOn = ({ slow }: ChannelState, { queue, remainingMs }: Receipt) =>
  !(slow && queue === 'deliveryQueue') && remainingMs() > ROUND_MS;

async function work(channel: Channel, lease: Lease, receipt: Receipt): Promise<void> {
  const [round, most] = channel.webhook_id === MAILBOX ? [mailRound, NOTICES_IN_DIGEST] : [webhookRound, CALLS_AT_ONCE];
  let due = await dueOn(channel, now(), most);
  while (due.length > 0) {
    await round(channel, due, lease);
    due = mayGoOn(lease.state, receipt) ? await dueOn(channel, now(), most) : [];
    if (due.length > 0 && !(await lease.renew())) return;
  }
}

/** At most once a minute, so that messages do not pile up behind slow receivers. */
async function forward(channel: Channel, state: ChannelState): Promise<undefined> {
  if (state.forwarded_until !== null && state.forwarded_until > now()) return;
  const isOurs = await changeState(channel, state, { forwarded_until: after(now(), MINUTE) });
  if (isOurs) await enqueue('slowDeliveryQueue', channel);
}

/** A retry that is further off is left to the sweep. */
function comeBackAt(next: Instant | undefined): Again | undefined {
  const againInMs = next === undefined ? Number.POSITIVE_INFINITY : Date.parse(next) - Date.now();
  return againInMs < SOON_MS ? { againInMs } : undefined;
}

async function serve(channel: Channel, receipt: Receipt): Promise<Again | undefined> {
  const [state, first] = await Promise.all([stateOf(channel), nextDueOn(channel)]);
  // Whoever holds the channel looks again after letting go.
  if (state.held_until !== null && state.held_until > now()) return undefined;
  if (receipt.queue === 'deliveryQueue') {
    if (first === undefined || first > now()) return comeBackAt(first);
    if (state.slow) return forward(channel, state);
  }

  const lease = await takeLease(channel, state);
  if (!lease) return undefined;
  try {
    await work(channel, lease, receipt);
  } finally {
    await lease.release();
  }
  const next = await nextDueOn(channel);
  const isDue = next !== undefined && next <= now();
  return isDue && mayGoOn(lease.state, receipt) ? serve(channel, receipt) : comeBackAt(next);
}

export const handler = consume(serve);
