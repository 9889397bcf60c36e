import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import { toast } from '../../ui/toast.tsx';
import { illustratedTexts } from '../finding/finding-writing.ts';

/**
 * Deletes the pictures that were pasted during an edit, if the stored texts do not name them. They would otherwise
 * follow the text into the report, though their writer took them out.
 */
export async function removeUnplaced(finding_uuid: string, pasted: number[]): Promise<void> {
  if (pasted.length === 0) return;
  try {
    const { data } = await call('getFinding', { path: { finding_uuid } });
    const named: string[] =
      Object.values(illustratedTexts(data))
        .join('\n')
        .match(/(?<=evidence:)\d+/g) ?? [];
    for (const evidence_id of pasted.filter((id) => !named.includes(String(id)))) {
      await call('deleteEvidence', { path: { finding_uuid, evidence_id } }).catch((error) => {
        if (!hasStatus(error, 404)) throw error;
      });
    }
  } catch {
    toast('Check the evidence: a picture that you pasted and did not keep may still be attached.', { failed: true });
  }
}
