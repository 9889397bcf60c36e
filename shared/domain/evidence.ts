import type { FileEntry } from './entry.ts';
import type { FindingSummary } from './finding.ts';

export interface Evidence extends FileEntry {
  finding_number: number;
  filename: string;
  content_type: string;
  /** Whether its bytes start like a PNG or a JPEG, whatever the upload claimed. */
  is_image: boolean;
  caption: string | null;
  /** The merge that copied it here. */
  merge_id?: number;
}

/** A merge copies evidence ahead of its commit, so one that never commits must show none. */
export const isAttached = ({ merge_id }: Evidence, finding: FindingSummary): boolean =>
  merge_id === undefined || finding.merge_ids.includes(merge_id);

/** Makes the pictures that a text places, as `![caption](evidence:7)`, name their copies. */
export function withCopiedEvidence(text: string, copyIds: Map<number, number>): string {
  return text.replace(/(?<=\]\(\s*<?evidence:)\d+/g, (id) => String(copyIds.get(Number(id)) ?? id));
}
