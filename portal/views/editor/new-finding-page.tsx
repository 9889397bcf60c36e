import { ApiError } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Project, Template } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useDraft } from '../../state/use-draft.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { formatList } from '../../text/format.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { confirmSaved } from './as-shown.ts';
import { FindingForm, unsavedText } from './finding-form.tsx';
import { bodyOf, FORM_FIELDS, labelOf } from './form-values.ts';
import { BLANK_DRAFT, entered, withTemplate } from './new-finding.ts';
import { TemplatePicker } from './template-picker.tsx';

export function NewFindingPage({ projectUuid }: { projectUuid: string }) {
  const load = useLoad((signal) => call('getProject', { path: { project_uuid: projectUuid }, signal }), []);
  return <LoadedPage load={load}>{({ data }) => <Editor project={data} />}</LoadedPage>;
}

function Editor({ project }: { project: Project }) {
  const { replaceAddress } = useNavigation();
  const draft = useDraft(`create.${project.uuid}`, BLANK_DRAFT, {
    label: `New finding in ${project.name}`,
    text: ({ base, values }) => unsavedText(base, values),
  });
  const { values, template } = draft.value;
  const apply = (chosen: Template) => draft.set(withTemplate(draft.value, chosen));

  function leaveFor(link: string) {
    draft.discard();
    replaceAddress(link);
  }

  function create() {
    const path = { project_uuid: project.uuid };
    const body = bodyOf(values, FORM_FIELDS);
    if (!template) return call('createFinding', { path, body });
    return call('createFindingFromTemplate', { path, body: { ...body, template_id: template.id } }).catch((error) => {
      // The form holds all of the template's text, so it does not matter that the template has been deleted.
      if (error instanceof ApiError && 'template_id' in error.fields) return call('createFinding', { path, body });
      throw error;
    });
  }

  async function save() {
    const saved = await create();
    await confirmSaved(saved, values, `Finding ${saved.data.number} created.`);
    leaveFor(links.finding(saved.data.uuid));
  }

  return (
    <>
      <PageHeader
        title="New finding"
        detail={template && `From the template “${template.title}”`}
        trail={[
          { href: links.projects, text: 'Projects' },
          { href: links.project(project.uuid), text: project.name },
        ]}
      >
        <DialogButton icon="file" dialog={(close) => <TemplatePicker onPick={apply} onClose={close} />}>
          Use a template
        </DialogButton>
      </PageHeader>
      {template && template.overruled.length > 0 && (
        <Notice tone="warning">
          What you had entered stays in place of the template's {formatList(template.overruled.map(labelOf))}.
        </Notice>
      )}
      <FindingForm
        name={values.title.trim() ? `“${values.title.trim()}”` : 'the new finding'}
        values={values}
        draft={draft}
        onChange={(changes) => draft.set(entered(draft.value, changes))}
        onSave={save}
        onDiscard={() => leaveFor(links.project(project.uuid))}
      />
    </>
  );
}
