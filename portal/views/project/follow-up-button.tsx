import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { useTask } from '../../state/use-task.ts';
import { counted, formatCount } from '../../text/format.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { CallProgress } from '../../ui/progress.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { totalOf } from '../overview/open-counts.tsx';

export function FollowUpButton({ project }: { project: Project }) {
  return (
    <DialogButton dialog={(close) => <FollowUpDialog project={project} onClose={close} />}>
      Start a follow-up
    </DialogButton>
  );
}

function FollowUpDialog({ project, onClose }: { project: Project; onClose(): void }) {
  const { go } = useNavigation();
  const task = useTask();
  const choices = {
    open: `Those that are open (${formatCount(totalOf(project.open))})`,
    all: 'All, fixed and accepted ones too',
    none: 'None',
  };
  const { values, bind } = useFields<{ name: string; findings: keyof typeof choices }>({
    name: `${project.name}: follow-up`,
    findings: 'open',
  });

  async function start() {
    await task.run({
      label: `Starting “${values.name}”`,
      link: links.projects,
      async work(watch) {
        const { data } = await call('followUpProject', {
          path: { project_uuid: project.uuid },
          body: values,
          ...watch,
        });
        go(links.project(data.uuid));
        return data;
      },
      done: ({ name, findings_count }) =>
        `“${name}” is ready, with ${counted(findings_count, 'finding')} carried over.`,
    });
  }

  function close() {
    task.cancel();
    onClose();
  }

  return (
    <FormDialog title={`Follow up “${project.name}”`} submit="Start follow-up" action={start} onClose={close}>
      <p class="muted">A new project with the same client, team, scope and testers. This one stays as it is.</p>
      <TextField label="Name" required {...bind('name')} />
      <Select
        label="Findings to carry over"
        hint="They are copied as drafts, with their evidence. Drafts of this project are left behind."
        options={choices}
        {...bind('findings')}
      />
      {task.progress && <CallProgress progress={task.progress} working="Copying the findings…" />}
    </FormDialog>
  );
}
