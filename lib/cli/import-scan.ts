import { promisify } from 'node:util';
import { gzip as gzipWithCallback } from 'node:zlib';
import * as z from 'zod';
import { counted } from './outcome.ts';

const gzip = promisify(gzipWithCallback);
const GZIP_ABOVE_BYTES = 1_000_000;

const titled = z.array(z.looseObject({ title: z.string() })).default([]);

/** An instance of an earlier release gives fewer of these. */
export const ScanResult = z.looseObject({
  format: z.string(),
  created_count: z.int(),
  updated_count: z.int(),
  unchanged_count: z.int(),
  dismissed_count: z.int().default(0),
  errors: z.array(z.object({ row: z.int().nullable(), error: z.string() })),
  warnings: z.array(z.string()).default([]),
  updated_findings: titled,
  escalated: titled,
  found_again: titled,
  deleted: titled,
  absent: titled,
});

const isGzipped = (bytes: Buffer) => bytes.subarray(0, 2).toString('hex') === '1f8b';

const isZipped = (bytes: Buffer): boolean => bytes.subarray(0, 4).toString('hex') === '504b0304';

export const packed = async (bytes: Buffer): Promise<Buffer> =>
  bytes.length > GZIP_ABOVE_BYTES && !isGzipped(bytes) ? gzip(bytes) : bytes;

/** Only says which route to try first. The API decides what the file is. */
export function looksLikeScan(file: string, bytes: Buffer): boolean {
  if (isZipped(bytes)) return false;
  // Without its zero bytes and its mark, UTF-16 reads like the rest.
  const head = bytes
    .toString('latin1', 0, 4096)
    .replace(/[\0\x80-\xff]/g, '')
    .trimStart();
  const [firstLine = ''] = head.split(/[\r\n]/);
  const hasRuleColumn =
    /(^|,)"?(plugin( id)?|definition\.id)"?(,|$)/i.test(firstLine) && !/\bprobability\b/i.test(firstLine);
  if (isGzipped(bytes) || hasRuleColumn) return true;
  return !/\.(csv|tsv)$/i.test(file) && (/^[<{[]/.test(head) || !/\.txt$/i.test(file));
}

/** The result in plain words, with the bad news last, where it is seen. */
export function scanLines(result: z.infer<typeof ScanResult>, isRefresh: boolean): string[] {
  const { format, created_count, updated_count, unchanged_count, dismissed_count, escalated, found_again } = result;
  const list = (label: string, findings: { title: string }[]) => findings.map(({ title }) => `${label}: ${title}`);
  const dismissed =
    dismissed_count > 0 ? ` Left out: ${counted(dismissed_count, 'result')} that the tool or its user dismissed.` : '';
  const waits = !isRefresh && escalated.length + found_again.length > 0;
  return [
    ...list('Updated', result.updated_findings),
    ...list('No longer reported', result.absent),
    ...list('Reported again, but stays deleted', result.deleted),
    ...list('Rated higher than before', escalated),
    ...list(
      isRefresh ? 'Marked as fixed, but found again and reopened' : 'Marked as fixed, but found again',
      found_again,
    ),
    `${format}: ${counted(created_count, 'finding')} created, ${updated_count} updated, ${unchanged_count} unchanged.${dismissed}`,
    ...(waits
      ? ['Import the file with --refresh to raise the ratings, add the new evidence and reopen what was found again.']
      : []),
  ];
}
