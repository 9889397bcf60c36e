import { promisify } from 'node:util';
import { gzip as gzipWithCallback } from 'node:zlib';
import type { Answer } from '../../shared/api-client/types.ts';
import { counted } from './outcome.ts';

const gzip = promisify(gzipWithCallback);
const GZIP_ABOVE_BYTES = 1_000_000;

type ScanResult = Answer<'importScan'>['data'];

/** What an instance of an earlier release leaves out of its result. */
export const NO_NEWS = {
  dismissed_count: 0,
  warnings: [],
  updated_findings: [],
  escalated: [],
  found_again: [],
  deleted: [],
};

const isGzipped = (bytes: Buffer) => bytes.subarray(0, 2).toString('hex') === '1f8b';

const isZipped = (bytes: Buffer): boolean => bytes.subarray(0, 4).toString('hex') === '504b0304';

export const packed = async (bytes: Buffer<ArrayBuffer>): Promise<Buffer<ArrayBuffer>> =>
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
export function scanLines(result: ScanResult, isRefresh: boolean): string[] {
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
