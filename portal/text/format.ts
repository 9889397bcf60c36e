const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** A calendar date, which is the same in every time zone. */
export const formatDay = (day: string): string => DAY.format(new Date(day));

export const formatMoment = (time: string): string => MOMENT.format(new Date(time));

export function formatPeriod(start: string | null, end: string | null): string | undefined {
  if (start && end) return DAY.formatRange(new Date(start), new Date(end));
  if (start) return `From ${formatDay(start)}`;
  return end ? `Until ${formatDay(end)}` : undefined;
}

export const formatCount = (count: number): string => count.toLocaleString();

/** `1 finding`, `5,000 findings`. */
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** `a, b and c`. */
export const formatList = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

export function formatSize(bytes: number): string {
  if (bytes < 1000) return counted(bytes, 'byte');
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}

export function initialsOf(name: string): string {
  const words = name.split(/\s+/).slice(0, 2);
  return words.map(([letter = '']) => letter.toUpperCase()).join('');
}

/** The entries of a list that is typed one to a line. */
export const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

/** A finding's reference stands in place of its number. */
export const numberOf = ({ reference, number }: { reference: string | null; number: number }): string =>
  reference ?? String(number);
