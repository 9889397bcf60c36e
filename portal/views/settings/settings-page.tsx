import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { FirmHeader } from '../firm/firm-header.tsx';
import { DueDatesPanel } from './due-dates-panel.tsx';
import { ReviewPanel } from './review-panel.tsx';

export function SettingsPage() {
  const load = useLoad((signal) => call('getSettings', { signal }), []);
  return (
    <>
      <FirmHeader current={links.settings} />
      <Loaded load={load}>
        {({ data }) => (
          <div class="panels wide">
            <ReviewPanel settings={data} onSaved={load.reload} />
            <DueDatesPanel settings={data} onSaved={load.reload} />
          </div>
        )}
      </Loaded>
    </>
  );
}
