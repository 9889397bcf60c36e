import type { Channel } from '../../shared/domain/delivery.ts';
import { after } from '../../shared/domain/time.ts';
import { waitMs } from '../../shared/runtime/waits.ts';
import { changeState } from '../../shared/store/channels.ts';
import type { ChannelState } from '../../shared/store/documents.ts';

/** The right to work on a channel. It runs out by itself, so a function that dies holds its channel up only briefly. */
export interface Lease {
  /** Changes to it are stored with the next renewal, or the release. */
  state: ChannelState;
  /** Whether the lease was still ours. */
  renew(): Promise<boolean>;
  release(): Promise<unknown>;
}

export async function takeLease(channel: Channel, state: ChannelState): Promise<Lease | undefined> {
  async function holdUntil(held_until: string | null): Promise<boolean> {
    const next = await changeState(channel, lease.state, { held_until, forwarded_until: null });
    if (next) lease.state = next;
    return next !== undefined;
  }
  const lease: Lease = {
    state: { ...state },
    renew: () => holdUntil(after(new Date().toISOString(), waitMs('channel'))),
    release: () => holdUntil(null),
  };
  return (await lease.renew()) ? lease : undefined;
}
