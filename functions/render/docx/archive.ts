import { type Files, unpackZip } from '../../../shared/files/zip.ts';

export { type Files, zip } from '../../../shared/files/zip.ts';

export const unzip = (bytes: Uint8Array): Promise<Files> => unpackZip(bytes, 'a Word document (.docx)', 100_000_000);
