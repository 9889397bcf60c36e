import { Webhook } from 'standardwebhooks';
import type { Event } from '../domain/events/catalogue.ts';

/** What a webhook of the format `json` is sent. A `ping` is its test. */
export type WebhookEvent = Event | (Pick<Event, 'id' | 'timestamp'> & { type: 'ping'; data: { webhook_id: number } });

/** As `fetch` has them, or as Node's own server does. */
type RequestHeaders = Headers | Record<string, string | string[] | undefined>;

/**
 * Gives the event in a webhook's request. Throws unless it was signed with this secret within the last five minutes.
 * The body must be as it arrived: JSON that has been parsed and written again has another signature.
 */
export function verifyWebhook(secret: string, body: string | Uint8Array, headers: RequestHeaders): WebhookEvent {
  const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
  const values = Object.fromEntries(entries.map(([name, value = '']) => [name, String(value)]));
  // Only Assay can sign, so what is signed has Assay's shape.
  return new Webhook(secret).verify(body, values) as WebhookEvent;
}
