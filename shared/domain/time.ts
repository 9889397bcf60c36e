/** Instants are stored as `Date.toISOString` writes them, so that they sort as text. */
export type Instant = string;

/** `YYYY-MM-DD`, in UTC. */
export type Day = string;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const dayOf = (instant: Instant): Day => instant.slice(0, 10);

/** `YYYY-MM`. */
export const monthOf = (instant: Instant): string => instant.slice(0, 7);

export const monthAfter = (month: string): string => monthOf(after(month, 31 * DAY));

export const after = (instant: Instant, milliseconds: number): Instant =>
  new Date(Date.parse(instant) + milliseconds).toISOString();

export const inSeconds = (instant: Instant): string => `${instant.slice(0, 19)}Z`;

export const inMicroseconds = (instant: Instant): string => `${instant.slice(0, 23)}000Z`;
