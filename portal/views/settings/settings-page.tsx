import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { FirmHeader } from '../firm/firm-header.tsx';
import { DueDatesPanel } from './due-dates-panel.tsx';
import { IdentityPanel } from './identity-panel.tsx';
import { LogoPanel } from './logo-panel.tsx';
import { ReviewPanel } from './review-panel.tsx';
import { SectionsPanel } from './sections-panel.tsx';
import { SsoPanel } from './sso-panel.tsx';

export function SettingsPage() {
  const { isAdmin } = useRights();
  const load = useLoad((signal) => call('getSettings', { signal }), []);
  return (
    <>
      <FirmHeader current={links.settings} />
      <Loaded load={load}>
        {({ data }) => (
          <div class="panels wide">
            <IdentityPanel settings={data} onSaved={load.reload} />
            <LogoPanel />
            <SectionsPanel settings={data} />
            <ReviewPanel settings={data} onSaved={load.reload} />
            <DueDatesPanel settings={data} onSaved={load.reload} />
            {isAdmin && <SsoPanel />}
          </div>
        )}
      </Loaded>
    </>
  );
}
