import { omit, pick } from '../../domain/collections.ts';
import { type Finding, type FindingText, UNLISTED_FIELDS } from '../../domain/finding.ts';
import { jsonBytes } from '../../domain/text.ts';
import type { FindingHead, StoredText } from '../documents.ts';
import { StaleError } from '../table/retry.ts';

/** Lists read whole items, so text that they do not show stays with the rest only while it is short. */
const INLINE_TEXT_BYTES = 4096;

export const isWhole = (head: FindingHead): head is FindingHead & Finding => head.affected_hosts !== undefined;

export const textOf = (finding: Finding): FindingText => pick(finding, UNLISTED_FIELDS);

export const withoutText = (finding: Finding): FindingHead => omit(finding, UNLISTED_FIELDS);

/** As it lies on its shelf, so that many can be held at once. */
export const lightened = (finding: FindingHead & Finding): FindingHead =>
  finding.text_version === undefined ? finding : withoutText(finding);

/** The one or two documents that a finding is stored as. */
export function split(finding: Finding): { head: FindingHead; text?: StoredText } {
  const text = textOf(finding);
  if (jsonBytes(text) <= INLINE_TEXT_BYTES) return { head: { ...finding, text_version: undefined } };
  const text_version = finding.version;
  return { head: { ...withoutText(finding), text_version }, text: { ...text, text_version } };
}

/** A batch of reads is no snapshot, so the two parts may come from either side of an edit. */
export function join(head: FindingHead, text: StoredText | undefined): Finding {
  if (isWhole(head)) return head;
  if (!text || text.text_version !== head.text_version) throw new StaleError();
  return { ...head, ...text };
}
