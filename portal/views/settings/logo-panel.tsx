import { call } from '../../api/call.ts';
import { branding, loadBranding } from '../../session/branding.ts';
import { useRights } from '../../session/me.ts';
import { useObservable } from '../../state/observable.ts';
import { useAction } from '../../state/use-action.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DropZone } from '../../ui/drop-zone.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/section.tsx';

export function LogoPanel() {
  const { administers } = useRights();
  const url = useObservable(branding)?.logo_url;
  const upload = useAction(([file]: File[]) => call('uploadLogo', { file }).then(loadBranding));

  const invitation = url ? 'Replace the logo' : 'Add a logo';

  const removal = administers && url && (
    <ConfirmButton
      icon="trash"
      label="Remove the logo"
      question="Remove the logo?"
      consequence="Reports that are made already keep it."
      submit="Remove"
      action={() => call('deleteLogo', {}).then(loadBranding)}
    >
      Remove
    </ConfirmButton>
  );

  return (
    <Panel title="Logo" action={removal}>
      <div class="panel-body stack tight">
        {url && <img class="logo large" src={url} alt="The firm's logo" />}
        {administers && (
          <DropZone
            label={upload.busy ? 'Storing…' : invitation}
            hint="A PNG or JPEG of up to 1 MB. It is shown on white."
            accept="image/png,image/jpeg"
            onFiles={upload.run}
          />
        )}
        <ErrorNotice error={upload.error} />
      </div>
    </Panel>
  );
}
