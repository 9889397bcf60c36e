import type { Item } from '../../api/types.ts';
import { Badge } from '../../ui/badges.tsx';

export type Webhook = Item<'listWebhooks'>;

export const FORMATS: Record<Webhook['format'], string> = { json: 'JSON', slack: 'Slack', teams: 'Microsoft Teams' };

/** A chat's URL is a password, so only its host is put in a list or a heading. */
export const hostOf = ({ url }: Webhook): string => new URL(url).host;

export const eventsOf = ({ events }: Webhook): string => (events.includes('*') ? 'All events' : events.join(', '));

export function StateBadge({ webhook: { active, failing_since } }: { webhook: Webhook }) {
  if (!active) return <Badge>Off</Badge>;
  return failing_since ? <Badge tone="bad">Failing</Badge> : <Badge tone="good">On</Badge>;
}
