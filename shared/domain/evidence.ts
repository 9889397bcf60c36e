import type { FileEntry } from './entry.ts';

export interface Evidence extends FileEntry {
  finding_number: number;
  filename: string;
  content_type: string;
  /** Whether its bytes start like a PNG or a JPEG, whatever the upload claimed. */
  is_image: boolean;
  caption: string | null;
}
