import { settingRoutes as routes } from '../../shared/contract/settings.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { handle } from '../../shared/http/handler.ts';
import { loadSettings, saveSettings } from '../../shared/store/settings.ts';

export const getSettings = handle(routes.getSettings, {
  run: async () => ({ data: await loadSettings() }),
});

export const updateSettings = handle(routes.updateSettings, {
  async run({ actor, body }) {
    const settings = nextVersion(await loadSettings(), body);
    await saveSettings(actor, settings);
    return { data: settings };
  },
});
