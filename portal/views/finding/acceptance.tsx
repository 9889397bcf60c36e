import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useRights } from '../../session/me.ts';
import { useDraft } from '../../state/use-draft.ts';
import { formatDay, formatMoment } from '../../text/format.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { TextArea, TextField } from '../../ui/fields.tsx';
import { toast } from '../../ui/toast.tsx';

interface Props {
  finding: Finding;
  onChanged(): void;
}

export function Acceptance({ finding, onChanged }: Props) {
  const { writes, isStaff, isManagement } = useRights();
  const { uuid, title, acceptance, is_open, status } = finding;
  const decides = writes && (isManagement || !isStaff);
  const mayAccept = decides && status !== 'draft';
  if (!acceptance && !(mayAccept && is_open)) return null;

  const dialog = (close: () => void) => <AcceptDialog finding={finding} onChanged={onChanged} onClose={close} />;
  if (!acceptance) {
    return (
      <section class="card stack">
        <h2>Risk acceptance</h2>
        <p class="muted">
          If it will not be fixed for now, its risk can be accepted. It is then neither open nor overdue.
        </p>
        <DialogButton dialog={dialog}>Accept the risk</DialogButton>
      </section>
    );
  }

  const { reason, expires_on, user, created_at } = acceptance;
  return (
    <section class="card stack">
      <h2>Accepted {expires_on ? `until ${formatDay(expires_on)}` : 'with no end date'}</h2>
      <div class="remark">
        <small>
          {user.name} · {formatMoment(created_at)}
        </small>
        <Markdown text={reason} />
      </div>
      {decides && (
        <div class="actions">
          {mayAccept && (
            <DialogButton label="Change the acceptance" dialog={dialog}>
              Change
            </DialogButton>
          )}
          <ConfirmButton
            label="Withdraw the acceptance"
            question={`Withdraw the acceptance of “${title}”?`}
            consequence="Unless it is fixed, the finding counts as open again."
            submit="Withdraw"
            action={() => call('withdrawAcceptance', { path: { finding_uuid: uuid } }).then(onChanged)}
          >
            Withdraw
          </ConfirmButton>
        </div>
      )}
    </section>
  );
}

function AcceptDialog({ finding: { uuid, title, acceptance }, onChanged, onClose }: Props & { onClose(): void }) {
  const stored = { reason: acceptance?.reason ?? '', expires_on: acceptance?.expires_on ?? '' };
  const draft = useDraft(`acceptance.${uuid}`, stored, { label: `Reason for accepting “${title}”` });
  const bind = (name: keyof typeof stored) => ({
    name,
    value: draft.value[name],
    onChange: (value: string) => draft.set({ ...draft.value, [name]: value }),
  });

  async function accept() {
    await call('acceptRisk', { path: { finding_uuid: uuid }, body: draft.value });
    draft.discard();
    toast('Risk accepted.');
    onChanged();
  }

  return (
    <FormDialog title={`Accept the risk of “${title}”`} submit="Accept the risk" action={accept} onClose={onClose}>
      <TextArea label="Reason" hint="It is shown with your name, here and in reports." {...bind('reason')} />
      <TextField
        label="Until"
        type="date"
        hint="Optional. The finding opens again on that day, or sooner if its risk rises."
        {...bind('expires_on')}
      />
    </FormDialog>
  );
}
