import { useState } from 'preact/hooks';
import { RISKS } from '../../../shared/domain/levels.ts';
import { call } from '../../api/call.ts';
import type { FindingItem } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { counted, numberOf } from '../../text/format.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Select } from '../../ui/fields.tsx';
import { Notice } from '../../ui/notice.tsx';
import { toast } from '../../ui/toast.tsx';

export function MergeDialog({ findings, onClose }: { findings: FindingItem[]; onClose(): void }) {
  const { go } = useNavigation();
  const drafts = findings.filter(({ status }) => status === 'draft');
  // Merging a draft into a released finding would release its text, which the API refuses.
  const candidates = (drafts.length > 0 ? drafts : findings).toSorted(
    (one, other) => RISKS.indexOf(other.risk) - RISKS.indexOf(one.risk),
  );
  const [kept, setKept] = useState(candidates[0]?.uuid ?? '');
  const released = findings.length - drafts.length;

  async function merge() {
    const uuids = findings.map(({ uuid }) => uuid).filter((uuid) => uuid !== kept);
    await call('mergeFindings', { path: { finding_uuid: kept }, body: { uuids } });
    toast(`${counted(findings.length, 'finding')} merged into one.`);
    go(links.finding(kept));
  }

  return (
    <FormDialog title={`Merge ${counted(findings.length, 'finding')}`} submit="Merge" action={merge} onClose={onClose}>
      <Select
        label="The one that stays"
        hint="It keeps its title, rating and texts, and gains the others' hosts, proofs of concept, evidence, categories, CVEs and CWEs."
        value={kept}
        options={Object.fromEntries(
          candidates.map((one) => [one.uuid, `${numberOf(one)}. ${one.title} (${one.risk})`]),
        )}
        onChange={setKept}
      />
      <p class="muted">
        The others go to the bin with their comments and retests, and can be restored as they were for 30 days.
      </p>
      {drafts.length > 0 && released > 0 && (
        <Notice tone="warning">
          Some of these are drafts, so the result is a draft. The client loses sight of {counted(released, 'finding')}{' '}
          until it is released.
        </Notice>
      )}
    </FormDialog>
  );
}
