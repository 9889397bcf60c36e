import { useRef } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Project, Template } from '../../api/types.ts';
import { links } from '../../links.ts';
import { usePictures } from '../../markdown/writing.ts';
import type { Watch } from '../../state/tasks.ts';
import { useDraft } from '../../state/use-draft.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { formatList } from '../../text/format.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { evidenceOf } from '../finding/finding-writing.ts';
import { confirmSaved } from './as-shown.ts';
import { Conflict } from './conflict.tsx';
import { createFinding, createHolder, deleteHolder } from './create-finding.ts';
import { type Edit, withPasted } from './edit.ts';
import { FindingForm, unsavedText } from './finding-form.tsx';
import { bodyOf, FORM_FIELDS, labelOf } from './form-values.ts';
import { BLANK_DRAFT, entered, type Holder, withEdit, withTemplate } from './new-finding.ts';
import { TemplatePicker } from './template-picker.tsx';
import { useSaving } from './use-saving.tsx';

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
  const { values, template, holder } = draft.value;
  const apply = (chosen: Template) => draft.set({ ...draft.value, ...withTemplate(draft.value, chosen) });
  const keep = (edit: Edit) => draft.update((now) => withEdit(now, () => edit));
  const saving = useSaving(keep);
  const creation = useRef<Promise<Holder> | undefined>(undefined);

  /** Pictures that are pasted into two texts at once share one holder. */
  async function hold(): Promise<Holder> {
    creation.current ??= createHolder(project.uuid, draft.value);
    const made = await creation.current.catch((error) => {
      creation.current = undefined;
      throw error;
    });
    draft.update((now) => ({ holder: made, ...now }));
    return made;
  }

  async function upload(file: File, watch: Watch) {
    const { uuid } = holder ?? (await hold());
    const stored = await call('addEvidence', { path: { finding_uuid: uuid }, file, ...watch });
    draft.update((now) => withEdit(now, (edit) => withPasted(edit, stored.data.id)));
    return stored;
  }

  const { list, link } = evidenceOf(holder?.uuid ?? '');
  const pictures = usePictures({ list: holder ? list : async () => ({ data: [] }), link, upload }, []);

  function leaveFor(address: string) {
    draft.discard();
    replaceAddress(address);
  }

  async function save() {
    if (holder) {
      const isStored = await saving.save(holder.uuid, { ...holder.edit, values }, `Finding ${holder.number} created.`);
      if (isStored) leaveFor(links.finding(holder.uuid));
      return;
    }
    const saved = await createFinding(project.uuid, bodyOf(values, FORM_FIELDS), template);
    await confirmSaved(saved, values, `Finding ${saved.data.number} created.`);
    leaveFor(links.finding(saved.data.uuid));
  }

  async function discard() {
    if (holder) await deleteHolder(holder);
    leaveFor(links.project(project.uuid));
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
      {holder && holder.edit.theirFields.length > 0 && (
        <Conflict key={holder.edit.etag} edit={{ ...holder.edit, values }} projectUuid={project.uuid} onChange={keep} />
      )}
      <FindingForm
        name={values.title.trim() ? `“${values.title.trim()}”` : 'the new finding'}
        project={project}
        stored={holder && { number: holder.number, status: 'draft' }}
        pictures={pictures}
        values={values}
        draft={draft}
        onChange={(changes) => draft.update((now) => entered(now, changes))}
        onSave={save}
        onDiscard={discard}
      >
        {saving.notice ||
          (holder && <small>Your pictures are stored in draft {holder.number}. Your text is not saved yet.</small>)}
      </FindingForm>
    </>
  );
}
