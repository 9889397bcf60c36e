import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { WritingContext } from '../../markdown/writing.ts';
import { useRights } from '../../session/me.ts';
import { go, useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { counted } from '../../text/format.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Loaded, LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { toast } from '../../ui/toast.tsx';
import { useEdits } from '../../ui/use-edits.ts';
import { useNarrativeWriting } from '../narrative/narrative-writing.ts';
import { type Choices, including, loadChoices } from './choices.ts';
import { ProjectForm } from './project-form.tsx';
import { bodyOf, valuesOf } from './project-values.ts';

const PROJECTS = { href: links.projects, text: 'Projects' };

export function NewProjectPage() {
  const { isAdmin } = useRights();
  const load = useLoad((signal) => Promise.all([loadChoices(signal), call('getSettings', { signal })]), []);
  return (
    <>
      <PageHeader title="New project" trail={[PROJECTS]} />
      <Loaded load={load}>
        {([choices, { data: settings }]) =>
          isAdmin || choices.teams.length > 0 ? (
            <NewProject choices={choices} reviewRequired={settings.review_required} />
          ) : (
            <Empty icon="people" title="You are not in a team yet">
              <p>A manager's projects belong to one of their teams. Ask an admin to add you to one.</p>
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function NewProject({ choices, reviewRequired }: { choices: Choices; reviewRequired: boolean }) {
  const { isAdmin } = useRights();
  const { client_id } = useAddress().query;
  const start = valuesOf({
    client_id: choices.clients.find(({ id }) => String(id) === client_id)?.id,
    review_required: reviewRequired,
    type_id: choices.types[0]?.id,
    team_id: isAdmin && choices.teams.length > 1 ? null : choices.teams[0]?.id,
  });
  return (
    <ProjectForm
      edits={useEdits('project.new', start)}
      choices={choices}
      submit="Create project"
      saved="Project created."
      send={async (values) =>
        links.project((await call('createProject', { body: bodyOf(values) })).data.uuid, 'summary')
      }
      cancelTo={links.projects}
    />
  );
}

export function EditProjectPage({ uuid }: { uuid: string }) {
  const load = useLoad(
    (signal) => Promise.all([call('getProject', { path: { project_uuid: uuid }, signal }), loadChoices(signal)]),
    [],
  );
  return (
    <LoadedPage load={load}>
      {([{ data: project }, choices]) => <EditProject project={project} choices={including(choices, project)} />}
    </LoadedPage>
  );
}

function EditProject({ project, choices }: { project: Project; choices: Choices }) {
  const navigation = useNavigation();
  const path = { project_uuid: project.uuid };
  const summary = links.project(project.uuid, 'summary');
  const edits = useEdits(`project.${project.uuid}`, valuesOf(project), async () => {
    const { data, etag } = await call('getProject', { path });
    return { values: valuesOf(data), etag };
  });

  const writing = useNarrativeWriting(project, { executive_summary: edits.values.executive_summary, sections: [] });

  async function remove() {
    await call('deleteProject', { path });
    edits.draft.discard();
    navigation.go(links.projects);
    toast(`“${project.name}” is deleted.`, { undo: () => call('restoreProject', { path }).then(() => go(summary)) });
  }

  return (
    <WritingContext.Provider value={writing}>
      <PageHeader title="Edit project" trail={[PROJECTS, { href: summary, text: project.name }]}>
        <ConfirmButton
          icon="trash"
          question={`Delete “${project.name}”?`}
          consequence={`Nobody sees it or its ${counted(project.findings_count, 'finding')} any more. You can restore it from “Deleted projects”.`}
          submit="Delete"
          action={remove}
        >
          Delete project
        </ConfirmButton>
      </PageHeader>
      <ProjectForm
        edits={edits}
        choices={choices}
        submit="Save project"
        saved="Project saved."
        send={(values, ifMatch) => call('updateProject', { path, body: bodyOf(values), ifMatch }).then(() => summary)}
        cancelTo={summary}
      />
    </WritingContext.Provider>
  );
}
