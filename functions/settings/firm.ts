import { settingRoutes as routes } from '../../shared/contract/settings.ts';
import { assertNarrativeFits } from '../../shared/domain/narrative.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { handle } from '../../shared/http/handler.ts';
import { loadWholeSettings, saveSettings } from '../../shared/store/settings.ts';

export const getSettings = handle(routes.getSettings, {
  async run() {
    const { settings, report_sections } = await loadWholeSettings();
    return { data: { ...settings, report_sections } };
  },
});

export const updateSettings = handle(routes.updateSettings, {
  async run({ actor, body: { report_sections: sections, ...changes } }) {
    if (sections) assertNarrativeFits({ executive_summary: null, sections }, 'report_sections');
    const stored = await loadWholeSettings();
    const settings = nextVersion(stored.settings, changes);
    await saveSettings(actor, settings, sections);
    return { data: { ...settings, report_sections: sections ?? stored.report_sections } };
  },
});
