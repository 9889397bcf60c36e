import { call } from '../../api/call.ts';
import type { Answer } from '../../api/types.ts';
import { loadBranding } from '../../session/branding.ts';
import { useRights } from '../../session/me.ts';
import { beginSso } from '../../session/sso.ts';
import { useLoad } from '../../state/use-load.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Secret } from '../../ui/secret.tsx';
import { Facts } from '../../ui/section.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { SettingPanel } from './setting-panel.tsx';

type Provider = Answer<'getSso'>['data'];

interface Props<Given = Provider> {
  provider: Given;
  onSaved(): void;
}

export function SsoPanel() {
  const { administers } = useRights();
  const load = useLoad((signal) => call('getSso', { signal }), []);
  // The sign-in page offers the provider by what the branding says.
  const onSaved = () => Promise.allSettled([load.reload(), loadBranding()]);
  const dialog = (close: () => void) => (
    <SsoDialog provider={load.value?.data ?? null} onSaved={onSaved} onClose={close} />
  );
  return (
    <SettingPanel title="Single sign-on" dialog={administers && load.value !== undefined && dialog}>
      <Loaded load={load}>
        {({ data }) =>
          data ? (
            <ProviderFacts provider={data} onSaved={onSaved} />
          ) : (
            <>
              <p>Staff sign in with a mailed link.</p>
              <small>Entra ID, Google, Okta or any other OpenID Connect provider can add a second factor.</small>
            </>
          )
        }
      </Loaded>
    </SettingPanel>
  );
}

function ProviderFacts({ provider, onSaved }: Props<NonNullable<Provider>>) {
  const { administers } = useRights();
  return (
    <>
      <p>
        {provider.required
          ? 'Staff must sign in through the provider. Clients still use a mailed link.'
          : 'Staff may sign in through the provider, or with a mailed link.'}
      </p>
      <Facts
        facts={[
          ['Issuer', provider.issuer],
          ['Client id', provider.client_id],
        ]}
      />
      <div class="actions">
        <ActionButton action={beginSso}>Try signing in</ActionButton>
        {administers && (
          <ConfirmButton
            question="Turn off single sign-on?"
            consequence="Staff then sign in with a mailed link. The secret is forgotten, and so is which account is whose."
            submit="Turn off"
            action={() => call('deleteSso', {}).then(onSaved)}
          >
            Turn off
          </ConfirmButton>
        )}
      </div>
    </>
  );
}

function SsoDialog({ provider, onSaved, onClose }: Props & { onClose(): void }) {
  const { issuer = '', client_id = '', required = false, redirect_uri = `${location.origin}/` } = provider ?? {};
  const { values, changes, bind } = useFields({ issuer, client_id, client_secret: '', required });
  const keepsSecret = provider !== null && values.issuer.trim() === issuer;
  const save = () => call('setSso', { body: changes }).then(onSaved);
  return (
    <FormDialog title="Single sign-on" submit="Save" action={save} onClose={onClose}>
      <p class="muted">At your provider, register a web application with this redirect URI:</p>
      <Secret value={redirect_uri} />
      <TextField label="Issuer" required placeholder="https://accounts.google.com" {...bind('issuer')} />
      <TextField label="Client id" required {...bind('client_id')} />
      <TextField
        label="Client secret"
        type="password"
        required={!keepsSecret}
        hint={keepsSecret ? 'Leave it empty to keep the present one.' : 'It is never shown again.'}
        {...bind('client_secret')}
      />
      <Checkbox
        label="Staff must use it"
        hint="Their mailed links and invitations stop working, so try signing in first. API keys go on working."
        {...bind('required')}
      />
    </FormDialog>
  );
}
