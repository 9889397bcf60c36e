import { imageSize } from 'image-size';
import { uploadRoutes as routes } from '../../shared/contract/uploads.ts';
import { invalid } from '../../shared/domain/failure.ts';
import { inDigits, LIMITS } from '../../shared/domain/limits.ts';
import type { Logo } from '../../shared/domain/settings.ts';
import { deleteObject } from '../../shared/files/bucket.ts';
import { bytesOf, keepFile } from '../../shared/files/uploaded.ts';
import { handle } from '../../shared/http/handler.ts';
import { logoUrl } from '../../shared/http/logo-url.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import { findLogo, newLogoObject, saveLogo } from '../../shared/store/settings.ts';
import { isImage } from './signatures.ts';

function headerOf(bytes: Buffer) {
  try {
    return imageSize(bytes);
  } catch {
    throw invalid('file', 'The picture is damaged.');
  }
}

/** Every visitor's browser decodes it, and a small file can hold a vast picture. */
function contentTypeOf(bytes: Buffer): Logo['content_type'] {
  if (bytes.length > LIMITS.logoBytes) {
    throw invalid('file', `The logo must not be larger than ${inDigits(LIMITS.logoBytes)} bytes.`);
  }
  if (!isImage(bytes)) throw invalid('file', 'The logo must be a PNG or a JPEG.');
  const { type, width, height } = headerOf(bytes);
  if (Math.max(width, height) > LIMITS.logoSidePixels) {
    throw invalid('file', `The logo must not be wider or higher than ${inDigits(LIMITS.logoSidePixels)} pixels.`);
  }
  return type === 'png' ? 'image/png' : 'image/jpeg';
}

export const uploadLogo = handle(routes.uploadLogo, {
  async run({ request, actor, file }) {
    const content_type = contentTypeOf(bytesOf(file));
    const earlier = await findLogo();
    const object = newLogoObject();
    const { size, sha256 } = await keepFile(file, object);
    const logo = { version: (earlier?.version ?? 0) + 1, object, size, sha256, content_type };
    await saveLogo(actor, logo);
    if (earlier) await bestEffort('delete the file of a logo', deleteObject(earlier.object));
    return { data: { logo_url: logoUrl(request, logo) } };
  },

  repeat: async ({ request }) => ({ data: { logo_url: logoUrl(request, await findLogo()) } }),
});
