import { settingRoutes as routes } from '../../shared/contract/settings.ts';
import { deleteObject } from '../../shared/files/bucket.ts';
import { downloadLink } from '../../shared/files/download-link.ts';
import { handle } from '../../shared/http/handler.ts';
import { logoUrl } from '../../shared/http/logo-url.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import { findLogo, loadBranding, removeLogo } from '../../shared/store/settings.ts';

export const getBranding = handle(routes.getBranding, {
  async run({ request }) {
    const { settings, logo, provider } = await loadBranding();
    return { data: { ...settings, logo_url: logoUrl(request, logo), sso: provider !== undefined } };
  },
});

export const downloadLogo = handle(routes.downloadLogo, {
  async run() {
    const { object, content_type } = orNotFound('Logo', await findLogo());
    return { data: { url: await downloadLink(object, content_type.replace('image/', 'logo.'), content_type) } };
  },
});

export const deleteLogo = handle(routes.deleteLogo, {
  async run({ actor }) {
    const logo = await findLogo();
    if (!logo) return {};
    await removeLogo(actor, logo);
    await bestEffort('delete the file of a logo', deleteObject(logo.object));
    return {};
  },
});
