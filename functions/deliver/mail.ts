import pMap from 'p-map';
import {
  type Channel,
  type Delivery,
  delivered,
  failedOnce,
  givenUp,
  isEvent,
  keptForDigest,
} from '../../shared/domain/delivery.ts';
import { LIMITS } from '../../shared/domain/limits.ts';
import { after, HOUR } from '../../shared/domain/time.ts';
import type { User } from '../../shared/domain/user.ts';
import { stillAudible } from '../../shared/events/still-audible.ts';
import { digestMail, eventMail, webhookOffMail } from '../../shared/mail/notices.ts';
import { type Mail, sendMail } from '../../shared/mail/send.ts';
import { MAIL_OFF, setting } from '../../shared/runtime/settings.ts';
import { waitMs } from '../../shared/runtime/waits.ts';
import { saveDelivery } from '../../shared/store/deliveries.ts';
import { findAuthor, findUser } from '../../shared/store/users.ts';
import type { Lease } from './lease.ts';

/** A new SES account refuses most addresses for good, so a mail is tried only for some minutes. */
const MOST_ATTEMPTS = 5;

const saveEach = (deliveries: Delivery[], change: (delivery: Delivery) => Delivery) =>
  pMap(deliveries, (delivery) => saveDelivery(delivery, change(delivery)), { concurrency: 16 });

/** The mail goes first, so a death in between sends it twice and never loses it. */
async function send(user: User, mail: Mail, covered: Delivery[]): Promise<void> {
  const isSent = await sendMail(user.email, mail);
  const sentAt = new Date().toISOString();
  await saveEach(covered, (delivery) => {
    if (isSent) return delivered(delivery);
    if (delivery.attempts + 1 >= MOST_ATTEMPTS) return givenUp(delivery);
    return failedOnce(delivery, null, sentAt, waitMs('redeliver'));
  });
}

/** Sends what is due to one user: at once, in their digest, or not at all. */
export async function mailRound({ user_id }: Channel, due: Delivery[], lease: Lease): Promise<void> {
  const now = new Date().toISOString();
  const user = setting('mailSender') === MAIL_OFF ? undefined : await findUser(user_id);
  const { audible, projects } = await stillAudible(user, due);
  const wanted = audible.filter(({ event }) => !isEvent(event) || user?.notifications !== 'off');
  await saveEach(
    due.filter((delivery) => !wanted.includes(delivery)),
    givenUp,
  );
  if (!user) return;

  const recent = lease.state.mailed_at.filter((at) => after(at, HOUR) > now);
  const room = user.notifications === 'instant' ? LIMITS.noticesAnHour - recent.length : 0;
  const fresh = wanted.filter(({ event, in_digest, attempts }) => isEvent(event) && !in_digest && attempts === 0);
  const overflow = fresh.slice(room);
  await saveEach(overflow, (delivery) => keptForDigest(delivery, now));

  // They count before they are sent, so that no death lets more through.
  lease.state.mailed_at = [...recent, ...fresh.slice(0, room).map(() => now)];
  if (!(await lease.renew())) return;

  const reader = { name: user.name, publicUrl: setting('publicUrl'), projects };
  async function sendOne(to: User, delivery: Delivery): Promise<void> {
    const { event, actor_id } = delivery;
    const actor = actor_id ? await findAuthor({ user_id: actor_id }) : undefined;
    const mail = isEvent(event) ? eventMail(reader, event, actor?.name) : webhookOffMail(reader, event.data.webhook_id);
    await send(to, mail, [delivery]);
  }
  const single = wanted.filter((delivery) => !delivery.in_digest && !overflow.includes(delivery));
  await pMap(single, (delivery) => sendOne(user, delivery), { concurrency: 4 });

  const digested = wanted.filter(({ in_digest }) => in_digest);
  const events = digested.map(({ event }) => event).filter(isEvent);
  if (events.length > 0) await send(user, digestMail(reader, events), digested);
}
