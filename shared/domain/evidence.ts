import type { FileEntry } from './entry.ts';
import type { FindingSummary } from './finding.ts';

/** What a finding's evidence and a project's have in common. Their ids come from one counter. */
export interface EvidenceFile extends FileEntry {
  filename: string;
  content_type: string;
  /** Whether its bytes start like a PNG or a JPEG, whatever the upload claimed. */
  is_image: boolean;
  caption: string | null;
}

export interface Evidence extends EvidenceFile {
  finding_number: number;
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
