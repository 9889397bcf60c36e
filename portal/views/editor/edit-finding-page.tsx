import { useState } from 'preact/hooks';
import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useDraft } from '../../state/use-draft.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { formatList } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { MissingFinding, restoreFinding } from '../finding/missing-finding.tsx';
import { trailTo } from '../findings/list-place.ts';
import { confirmSaved } from './as-shown.ts';
import { Conflict } from './conflict.tsx';
import { begin, type Edit, openClashes, rebase, sending } from './edit.ts';
import { FindingForm, unsavedText } from './finding-form.tsx';
import { bodyOf, changedFields, labelOf, valuesOf } from './form-values.ts';

export function EditFindingPage({ uuid }: { uuid: string }) {
  const load = useLoad((signal) => call('getFinding', { path: { finding_uuid: uuid }, signal }), []);
  if (hasStatus(load.error, 404)) return <MissingFinding uuid={uuid} onRestored={load.reload} />;
  return <Loaded load={load}>{({ data, etag }) => <Editor finding={data} etag={etag} />}</Loaded>;
}

function Editor({ finding, etag }: { finding: Finding; etag: string | undefined }) {
  const { uuid, number, project } = finding;
  const path = { finding_uuid: uuid };
  const { replaceAddress } = useNavigation();
  const [isGone, setGone] = useState(false);
  const draft = useDraft<Edit>(`edit.${uuid}`, begin({ base: valuesOf(finding), etag }), {
    label: `Finding ${number} of ${project.name}`,
    text: ({ base, values }) => unsavedText(base, values),
  });
  const edit = draft.value;

  function leave() {
    draft.discard();
    replaceAddress(links.finding(uuid));
  }

  async function send(attempt: Edit): Promise<void> {
    const { base, values } = attempt;
    draft.set(sending(attempt));
    const body = bodyOf(values, changedFields(base, values));
    const saved = await call('updateFinding', { path, body, ifMatch: attempt.etag });
    await confirmSaved(saved, values, 'Finding saved.');
    leave();
  }

  async function sendOrMerge(attempt: Edit): Promise<void> {
    try {
      await send(attempt);
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      const latest = await call('getFinding', { path });
      if (latest.etag === attempt.etag) throw error;
      const next = rebase(attempt, { base: valuesOf(latest.data), etag: latest.etag });
      if (next.byOthers) draft.set(next.edit);
      else await sendOrMerge(next.edit);
    }
  }

  async function save() {
    const open = openClashes(edit).map(({ field }) => labelOf(field));
    if (open.length > 0) {
      document.querySelector<HTMLElement>('.conflict')?.focus();
      throw new Error(`First choose between your version and theirs of ${formatList(open)}.`);
    }
    await sendOrMerge(edit).catch((error) => {
      if (!hasStatus(error, 404)) throw error;
      setGone(true);
    });
  }

  return (
    <>
      <PageHeader title={`Edit finding ${number}`} trail={trailTo(finding)} />
      {edit.theirFields.length > 0 && <Conflict key={edit.etag} edit={edit} onChange={draft.set} />}
      <FindingForm
        name={`“${finding.title}”`}
        values={edit.values}
        draft={draft}
        onChange={(changes) => draft.set({ ...edit, values: { ...edit.values, ...changes } })}
        onSave={save}
        onDiscard={leave}
      >
        {isGone && (
          <Notice tone="bad">
            <div class="spread wraps">
              Not saved: this finding was deleted, or is no longer shared with you. Your text is still here.
              <ActionButton action={() => restoreFinding(uuid).then(() => setGone(false))}>Restore it</ActionButton>
            </div>
          </Notice>
        )}
      </FindingForm>
    </>
  );
}
