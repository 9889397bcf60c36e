import type { Channel } from '../domain/delivery.ts';
import { after, DAY } from '../domain/time.ts';
import { nextVersion } from '../domain/versioned.ts';
import type { ChannelState } from './documents.ts';
import { CHANNEL_STATE } from './kinds.ts';
import { commitUnlessStale } from './table/commit-unless-stale.ts';
import { read } from './table/read.ts';
import { put } from './table/writes.ts';

const UNUSED: ChannelState = { version: 0, held_until: null, forwarded_until: null, slow: false, mailed_at: [] };

const keyOf = ({ user_id, webhook_id }: Channel) => CHANNEL_STATE.at(user_id, webhook_id);

export const stateOf = async (channel: Channel): Promise<ChannelState> => (await read(keyOf(channel))) ?? UNUSED;

/** Gives the new state, or nothing if another function has changed it first. */
export async function changeState(channel: Channel, state: ChannelState, changes: Partial<ChannelState>) {
  const next = nextVersion(state, changes);
  const expires = after(new Date().toISOString(), DAY);
  return (await commitUnlessStale([put(keyOf(channel), next, { expires })])) ? next : undefined;
}
