import { BASE_PATH } from '../contract/route.ts';
import { settingRoutes } from '../contract/settings.ts';
import type { Logo } from '../domain/settings.ts';
import type { Request } from './request.ts';

/** It changes with the logo, so that a page which shows the old one loads the new. */
export function logoUrl({ publicUrl }: Request, logo: Logo | undefined): string | null {
  return logo ? `${publicUrl}${BASE_PATH}${settingRoutes.downloadLogo.path}?v=${logo.sha256.slice(0, 12)}` : null;
}
