import type { ComponentChildren } from 'preact';
import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { LinkButton } from '../../ui/button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { ClientDialog } from '../clients/client-dialog.tsx';

/** Leads a new firm's admin to a first finding. What is done is read from the data, so nothing has to be dismissed. */
export function FirstSteps({ project }: { project: Item<'listProjects'> | undefined }) {
  const clients = useLoad((signal) => call('listClients', { query: { per_page: 1 }, signal }), []);
  return (
    <Loaded load={clients}>
      {({ data: [client], total }) => (
        <section class="card sheet">
          <h2>Three steps to your first finding</h2>
          <p class="muted">
            You can <a href={links.staff}>invite your colleagues</a>, <a href={links.settings}>choose your settings</a>{' '}
            and <a href={links.importTemplates}>bring in your templates</a> at any time.
          </p>
          <ol class="rows steps">
            <Step number={1} done={client?.company_name} title="Add a client" note="The company that you test for.">
              <DialogButton
                kind={project ? 'plain' : 'primary'}
                dialog={(close) => <ClientDialog onSaved={clients.reload} onClose={close} />}
              >
                Add a client
              </DialogButton>
            </Step>
            <Step number={2} done={project?.name} title="Create a project" note="One test, with its scope and dates.">
              <LinkButton
                kind={client ? 'primary' : 'plain'}
                href={links.newProject + (client && total === 1 ? `?client_id=${client.id}` : '')}
              >
                Create a project
              </LinkButton>
            </Step>
            <Step number={3} title="Write a finding" note="Or import a scanner's file or a spreadsheet.">
              {project && (
                <>
                  <LinkButton href={links.project(project.uuid, 'import')}>Import a file</LinkButton>
                  <LinkButton kind="primary" href={links.newFinding(project.uuid)}>
                    Write a finding
                  </LinkButton>
                </>
              )}
            </Step>
          </ol>
        </section>
      )}
    </Loaded>
  );
}

interface StepProps {
  number: number;
  title: string;
  note: string;
  /** The name of what it made. */
  done?: string;
  children: ComponentChildren;
}

function Step({ number, title, note, done, children }: StepProps) {
  return (
    <li class="row">
      <span class="step-mark" data-tone={done ? 'good' : 'neutral'} aria-hidden="true">
        {done ? <Icon name="check" /> : number}
      </span>
      <div class="grows">
        <strong>{title}</strong>
        <small>{done ? `Done: ${done}` : note}</small>
      </div>
      {!done && children}
    </li>
  );
}
