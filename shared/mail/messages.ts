import type { Mail } from './send.ts';

// Mail is not private, so none holds a finding's text or title, and no subject holds a user's words.

/** A name cannot then pass itself off as a line of ours. */
export const oneLine = (name: string) => name.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, ' ');

export const letter = (subject: string, name: string, ...paragraphs: string[]): Mail => ({
  subject,
  text: `${[`Hello ${oneLine(name)},`, ...paragraphs].join('\n\n')}\n`,
});

/** Readers know the firm, and may never have heard of Assay. Only an admin can set its name. */
export function inNameOf(firm: string | null, mail: Mail): Mail {
  if (firm === null) return mail;
  return { subject: `${oneLine(firm)}: ${mail.subject}`, text: `${mail.text}\n${oneLine(firm)}\n` };
}

export const invitationMail = (name: string, inviter: string, link: string): Mail =>
  letter(
    'Your invitation to Assay',
    name,
    `${oneLine(inviter)} has invited you to Assay, where the results of security assessments are kept.`,
    `Set up your account here:\n${link}`,
    'The link works once, for 7 days.',
  );

export const signInMail = (name: string, link: string): Mail =>
  letter(
    'Sign in to Assay',
    name,
    `Sign in here:\n${link}`,
    'The link works once, for 15 minutes. If you did not ask for it, you can ignore this mail.',
  );
