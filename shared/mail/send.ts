import { SESClient, SendEmailCommand } from '@aws-sdk/client-ses';
import { lazy } from '../runtime/lazy.ts';
import { describeError, logger } from '../runtime/log.ts';
import { count } from '../runtime/metrics.ts';
import { MAIL_OFF, setting } from '../runtime/settings.ts';
import { loadSettings } from '../store/settings.ts';
import { inNameOf } from './messages.ts';

/** Plain text only, so that no user's text can become markup. */
export interface Mail {
  subject: string;
  text: string;
}

const ses = lazy(() => new SESClient({ requestHandler: { requestTimeout: 4000, throwOnRequestTimeout: true } }));

/** The SDK throws on half a surrogate pair, such as a name that was cut inside an emoji. This puts U+FFFD in its place. */
const content = (text: string) => ({ Data: Buffer.from(text).toString(), Charset: 'UTF-8' });

/** Whether SES took the mail. A new SES account refuses most addresses, so a refusal is never an error. */
export async function sendMail(to: string, mail: Mail): Promise<boolean> {
  const sender = setting('mailSender');
  if (sender === MAIL_OFF) return false;

  try {
    const { subject, text } = inNameOf((await loadSettings()).firm_name, mail);
    const Message = { Subject: content(subject), Body: { Text: content(text) } };
    await ses().send(new SendEmailCommand({ Source: sender, Destination: { ToAddresses: [to] }, Message }));
    return true;
  } catch (error) {
    logger.warn('Mail not sent', { error: describeError(error) });
    await count('mailFailed');
    return false;
  }
}
