import { useState } from 'preact/hooks';
import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import { formatList } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { restoreFinding } from '../finding/missing-finding.tsx';
import { confirmSaved } from './as-shown.ts';
import { type Edit, openClashes, rebase, sending } from './edit.ts';
import { bodyOf, changedFields, labelOf, valuesOf } from './form-values.ts';
import { removeUnplaced } from './pasted.ts';

/** Saves edits of a stored finding. `keep` gets each later state of an edit, such as its merge with a colleague's. */
export function useSaving(keep: (edit: Edit) => void) {
  const [goneUuid, setGoneUuid] = useState<string>();

  async function sendOrMerge(finding_uuid: string, attempt: Edit, news: string): Promise<boolean> {
    const path = { finding_uuid };
    const { base, values, etag } = attempt;
    try {
      keep(sending(attempt));
      const body = bodyOf(values, changedFields(base, values));
      await confirmSaved(await call('updateFinding', { path, body, ifMatch: etag }), values, news);
      await removeUnplaced(finding_uuid, attempt.pasted);
      return true;
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      const latest = await call('getFinding', { path });
      if (latest.etag === etag) throw error;
      const next = rebase(attempt, { base: valuesOf(latest.data), etag: latest.etag });
      if (!next.byOthers) return sendOrMerge(finding_uuid, next.edit, news);
      keep(next.edit);
      return false;
    }
  }

  /** Whether it is stored. If not, the page has something to show the user first. */
  async function save(uuid: string, edit: Edit, news: string): Promise<boolean> {
    const open = openClashes(edit).map(({ field }) => labelOf(field));
    if (open.length > 0) {
      document.querySelector<HTMLElement>('.conflict')?.focus();
      throw new Error(`First choose between your version and theirs of ${formatList(open)}.`);
    }
    return sendOrMerge(uuid, edit, news).catch((error) => {
      if (!hasStatus(error, 404)) throw error;
      setGoneUuid(uuid);
      return false;
    });
  }

  const notice = goneUuid && (
    <Notice tone="bad">
      <div class="spread wraps">
        Not saved: this finding was deleted, or is no longer shared with you. Your text is still here.
        <ActionButton action={() => restoreFinding(goneUuid).then(() => setGoneUuid(undefined))}>
          Restore it
        </ActionButton>
      </div>
    </Notice>
  );

  return { save, notice };
}
