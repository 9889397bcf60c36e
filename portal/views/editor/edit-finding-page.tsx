import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { links } from '../../links.ts';
import { usePictures } from '../../markdown/writing.ts';
import type { Watch } from '../../state/tasks.ts';
import { useDraft } from '../../state/use-draft.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { numberOf } from '../../text/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { evidenceOf, type FindingInProject, loadFinding } from '../finding/finding-writing.ts';
import { MissingFinding } from '../finding/missing-finding.tsx';
import { trailTo } from '../findings/list-place.ts';
import { LockNotice, useIsLocked } from '../review/lock.tsx';
import { Conflict } from './conflict.tsx';
import { begin, type Edit, rebase, sending, withPasted } from './edit.ts';
import { FindingForm, unsavedText } from './finding-form.tsx';
import { type FormValues, valuesOf } from './form-values.ts';
import { removeUnplaced } from './pasted.ts';
import { useSaving } from './use-saving.tsx';

export function EditFindingPage({ uuid }: { uuid: string }) {
  const load = useLoad((signal) => loadFinding(uuid, signal), []);
  if (hasStatus(load.error, 404)) return <MissingFinding uuid={uuid} onRestored={load.reload} />;
  return <Loaded load={load}>{(loaded) => <Editor {...loaded} />}</Loaded>;
}

const changed = (edit: Edit, changes: Partial<FormValues>) => ({ ...edit, values: { ...edit.values, ...changes } });

function Editor({ finding, etag, project }: FindingInProject) {
  const { uuid } = finding;
  const { replaceAddress } = useNavigation();
  const draft = useDraft<Edit>(`edit.${uuid}`, begin({ base: valuesOf(finding), etag }), {
    label: `Finding ${numberOf(finding)} of ${project.name}`,
    text: ({ base, values }) => unsavedText(base, values),
  });
  const edit = draft.value;
  const saving = useSaving(draft.set);
  const isLocked = useIsLocked(project, edit.base.status);

  async function upload(file: File, watch: Watch) {
    const stored = await call('addEvidence', { path: { finding_uuid: uuid }, file, ...watch });
    draft.update((now) => withPasted(now, stored.data.id));
    return stored;
  }

  const pictures = usePictures({ ...evidenceOf(uuid), upload }, []);

  function leave() {
    draft.discard();
    replaceAddress(links.finding(uuid));
  }

  async function save() {
    if (await saving.save(uuid, edit, 'Finding saved.')) leave();
  }

  function unlocked(saved: { data: Finding; etag: string | undefined }) {
    const latest = { base: valuesOf(saved.data), etag: saved.etag };
    draft.update((now) => rebase(sending(changed(now, { status: 'draft' })), latest).edit);
  }

  return (
    <>
      <PageHeader title={`Edit finding ${numberOf(finding)}`} trail={trailTo(finding)} />
      {edit.theirFields.length > 0 && (
        <Conflict key={edit.etag} edit={edit} projectUuid={project.uuid} onChange={draft.set} />
      )}
      {isLocked && <LockNotice finding={finding} onUnlocked={unlocked} />}
      {!isLocked && finding.review_state === 'approved' && edit.base.status !== 'draft' && (
        <Notice tone="warning">
          {finding.reviewer?.name} approved this finding. Changing its text, rating, hosts or evidence ends that
          approval, and the client sees the change at once.
        </Notice>
      )}
      <FindingForm
        name={`“${finding.title}”`}
        project={project}
        stored={{ ...finding, status: edit.base.status }}
        pictures={pictures}
        values={edit.values}
        draft={draft}
        onChange={(changes) => draft.update((now) => changed(now, changes))}
        onSave={save}
        onDiscard={() => removeUnplaced(uuid, edit.pasted).then(leave)}
      >
        {saving.notice}
      </FindingForm>
    </>
  );
}
