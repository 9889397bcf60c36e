import * as z from 'zod';
import { uuid } from '../../shared/contract/output.ts';
import { pick } from '../../shared/domain/collections.ts';
import { EVENT_TYPES, type EventData, specOf } from '../../shared/domain/events/catalogue.ts';
import { FINDING_STATUSES } from '../../shared/domain/finding.ts';
import { RISKS } from '../../shared/domain/levels.ts';
import type { Convert } from './json-schema.ts';

const DATA = {
  project: z.object({ id: z.int(), uuid }).meta({ id: 'EventProject' }),
  finding: z
    .object({ uuid, number: z.int(), risk: z.enum(RISKS), status: z.enum(FINDING_STATUSES) })
    .meta({ id: 'EventFinding' }),
  changed: z.array(z.string()).describe('The names of the fields.'),
  comment_id: z.int(),
  retest_id: z.int(),
  report_id: z.int(),
  created_count: z.int(),
} satisfies { [Field in keyof EventData]-?: z.ZodType<EventData[Field]> };

const HEADERS = Object.entries({
  'webhook-id': 'The same for every attempt at one delivery.',
  'webhook-timestamp': 'When this attempt was made, in seconds since 1970.',
  'webhook-signature': 'As Standard Webhooks defines it.',
}).map(([name, description]) => ({ name, in: 'header', required: true, description, schema: { type: 'string' } }));

/** OpenAPI's `webhooks`: what a webhook of the format `json` is sent. */
export function describeWebhooks(convert: Convert) {
  function describe(type: string, summary: string, description: string, data: z.ZodType) {
    const timestamp = z.string().meta({ format: 'date-time' });
    const schema = convert(z.object({ id: z.string(), type: z.literal(type), timestamp, data }), 'output');
    const post = {
      operationId: `on_${type.replace('.', '_')}`,
      summary,
      description,
      tags: ['webhooks'],
      security: [],
      parameters: HEADERS,
      requestBody: { required: true, content: { 'application/json': { schema } } },
      responses: {
        '2XX': { description: 'Delivered.' },
        410: { description: 'Turns the webhook off.' },
        default: { description: 'It is tried again, for a day.' },
      },
    };
    return [type, { post }] as const;
  }

  const events = EVENT_TYPES.map((type) => {
    const { headline, holds, staffOnly } = specOf(type);
    const heardBy = `Heard by ${staffOnly ? 'staff' : 'those'} who may read what it is about.`;
    return describe(type, headline, heardBy, z.object(pick(DATA, ['project', ...holds])));
  });
  const ping = describe(
    'ping',
    'A test has been asked for',
    'Sent whatever `events` says.',
    z.object({ webhook_id: z.int() }),
  );
  return Object.fromEntries([...events, ping]);
}
