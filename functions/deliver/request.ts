import { createHmac } from 'node:crypto';
import { type Delivery, isEvent } from '../../shared/domain/delivery.ts';
import { linkOf, specOf } from '../../shared/domain/events/catalogue.ts';
import type { Webhook } from '../../shared/domain/webhook.ts';
import { VERSION } from '../../shared/runtime/version.ts';

type Sent = Delivery['event'];

/** It holds no user's words, so nothing in it needs escaping. */
function lineOf(event: Sent, publicUrl: string): { text: string; link: string } {
  if (!isEvent(event)) {
    const link = `${publicUrl}/#/account/webhooks/${event.data.webhook_id}`;
    return { text: 'This is a test of your webhook (ping).', link };
  }
  const { finding, project } = event.data;
  const subject = finding ? `finding ${finding.number}, ${finding.risk} risk, in ` : '';
  const text = `${specOf(event.type).headline} (${event.type}): ${subject}project ${project.id}.`;
  return { text, link: linkOf(publicUrl, event) };
}

const BODIES: Record<Webhook['format'], (event: Sent, publicUrl: string) => object> = {
  json: (event) => event,

  slack(event, publicUrl) {
    const { text, link } = lineOf(event, publicUrl);
    return { text: `${text} <${link}|Open in Assay>` };
  },

  teams(event, publicUrl) {
    const { text, link } = lineOf(event, publicUrl);
    const content = {
      $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
      type: 'AdaptiveCard',
      version: '1.2',
      body: [{ type: 'TextBlock', wrap: true, text: `${text} [Open in Assay](${link})` }],
    };
    return {
      type: 'message',
      attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
    };
  },
};

/** Signed as Standard Webhooks defines it. */
export function signedRequest({ format, secret }: Webhook, { id, event }: Delivery, publicUrl: string, nowMs: number) {
  const body = JSON.stringify(BODIES[format](event, publicUrl));
  const seconds = String(Math.floor(nowMs / 1000));
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${seconds}.${body}`).digest('base64');
  const headers = {
    'content-type': 'application/json',
    'user-agent': `Assay/${VERSION}`,
    'webhook-id': id,
    'webhook-timestamp': seconds,
    'webhook-signature': `v1,${signature}`,
  };
  return { headers, body };
}
