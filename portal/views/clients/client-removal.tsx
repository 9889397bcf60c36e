import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { useTask } from '../../state/use-task.ts';
import { counted } from '../../text/format.ts';
import { LinkButton } from '../../ui/button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { EraseDialog } from '../../ui/erase-dialog.tsx';
import { Title } from '../../ui/page-header.tsx';
import { toast } from '../../ui/toast.tsx';
import type { Client } from './client-dialog.tsx';

export function ClientRemoval({ client: { id, company_name } }: { client: Client }) {
  const { isAdmin } = useRights();
  const { go } = useNavigation();

  async function remove() {
    await call('deleteClient', { path: { client_id: id } });
    go(links.clients);
    toast(`${company_name} is deleted.`);
  }

  return (
    <section class="card stack tight">
      <h2>When the work ends</h2>
      <small>
        Deleting removes the client and its portal users, and keeps its archived projects.
        {isAdmin && ' Erasing destroys all that is stored about it.'}
      </small>
      <div class="actions">
        <ConfirmButton
          label="Delete client"
          question={`Delete ${company_name}?`}
          consequence="Its portal users are removed, and it cannot be restored. Its projects must be archived or deleted first."
          submit="Delete"
          action={remove}
        >
          Delete
        </ConfirmButton>
        {isAdmin && <EraseButton id={id} name={company_name} />}
      </div>
    </section>
  );
}

/** A deleted client is in no list, but its data stays until it is erased. The audit log leads here. */
export function MissingClient({ id }: { id: string }) {
  return (
    <div class="empty">
      <Title text="Client not found" />
      <p>It does not exist, or was deleted. A deleted client's projects and files are kept until you erase it.</p>
      <div class="actions">
        <LinkButton href={links.clients}>Go to the clients</LinkButton>
        <EraseButton id={id} />
      </div>
    </div>
  );
}

interface Erased {
  id: number | string;
  name?: string;
}

function EraseButton(client: Erased) {
  return (
    <DialogButton label="Erase client" dialog={(close) => <EraseClientDialog {...client} onClose={close} />}>
      Erase
    </DialogButton>
  );
}

function EraseClientDialog({ id, name, onClose }: Erased & { onClose(): void }) {
  const { go } = useNavigation();
  const task = useTask();

  async function erase(confirm: string) {
    await task.run({
      label: `Erasing ${confirm}`,
      link: links.clients,
      work: (watch) => call('purgeClient', { path: { client_id: id }, body: { confirm }, ...watch }),
      done({ data }) {
        // They are lost if the job died just after its last step.
        if (!data) return `${confirm} is erased.`;
        const counts = [
          counted(data.projects, 'project'),
          counted(data.findings, 'finding'),
          counted(data.files, 'file'),
          counted(data.users, 'portal user'),
        ];
        return `${confirm} is erased: ${counts.join(', ')}.`;
      },
    });
    go(links.clients);
  }

  return (
    <EraseDialog
      title={`Erase ${name ?? 'this client'}?`}
      label="Company name"
      expected={name}
      erase={erase}
      progress={task.progress}
      onClose={onClose}
    >
      All its projects, findings, evidence, reports and portal users are destroyed.
    </EraseDialog>
  );
}
