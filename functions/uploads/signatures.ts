import type { ReportFormat } from '../../shared/domain/report.ts';

// What a file is, by its first bytes. Its name and its content type are only claims.

const startsWith = (bytes: Buffer, signature: string) => bytes.toString('latin1', 0, signature.length) === signature;

export const isImage = (bytes: Buffer): boolean => startsWith(bytes, '\x89PNG') || startsWith(bytes, '\xff\xd8\xff');

export function reportFormatOf(bytes: Buffer): ReportFormat | undefined {
  if (startsWith(bytes, 'PK\x03\x04')) return bytes.includes('word/') ? 'docx' : undefined;
  // Readers take a PDF whose header is anywhere in its first kilobyte.
  return bytes.subarray(0, 1024).includes('%PDF-') ? 'pdf' : undefined;
}
