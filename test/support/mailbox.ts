import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** An invitation or sign-in link is here before its request is answered. Mail about events comes later. */
export function mailboxIn(folder: string) {
  /** Oldest first. */
  function mails() {
    const names = readdirSync(folder).sort();
    return names.map((name) => parse(readFileSync(join(folder, name), 'utf8')));
  }
  const mailsTo = (address: string) => mails().filter(({ to }) => to.includes(address));

  return {
    mails,
    mailsTo,
    /** The one-time tokens mailed to an address, oldest first. */
    tokensFor: (address: string) => [...new Set(mailsTo(address).flatMap(({ text }) => text.match(/asyt_\w+/g) ?? []))],
  };
}

function parse(raw: string) {
  const header = (name: string) => new RegExp(`^${name}: (.*)$`, 'm').exec(raw)?.[1] ?? '';
  const text = raw.slice(raw.indexOf('\n\n') + 2);
  return { from: header('From'), to: header('To').split(', '), subject: header('Subject'), text, raw };
}
