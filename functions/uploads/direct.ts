import { randomUUID } from 'node:crypto';
import { uploadRoutes as routes } from '../../shared/contract/uploads.ts';
import { after, DAY } from '../../shared/domain/time.ts';
import { directFileKey } from '../../shared/files/transient.ts';
import { uploadLink } from '../../shared/files/upload-link.ts';
import { handle } from '../../shared/http/handler.ts';
import { announceFile } from '../../shared/store/direct-files.ts';

export const createFile = handle(routes.createFile, {
  async run({ caller, body, now }) {
    const id = randomUUID();
    const file = { ...body, id, version: 1, user_id: caller.id, expires_at: after(now, DAY), used_by: null };
    await announceFile(file);
    const url = await uploadLink(directFileKey(file), file.size);
    return { data: { ...file, url, headers: { 'Content-Type': 'application/octet-stream' } } };
  },
});
