import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { formatList } from '../../text/format.ts';
import { toast } from '../../ui/toast.tsx';
import { bodyOf, changedFields, type FormValues, labelOf, valuesOf } from './form-values.ts';

/**
 * The API scores a new vector by itself unless the score changes too, and adds a template's extra fields to those sent.
 * This puts back what the form showed, or says that it could not.
 */
export async function confirmSaved(saved: { data: Finding; etag?: string }, shown: FormValues, news: string) {
  const { data: finding, etag } = saved;
  const fields = changedFields(valuesOf(finding), shown).filter(
    (field) => field === 'extra_fields' || (field === 'cvss' && shown.cvss.score.trim() !== ''),
  );
  try {
    const path = { finding_uuid: finding.uuid };
    if (fields.length > 0) await call('updateFinding', { path, body: bodyOf(shown, fields), ifMatch: etag });
    const wasScored = shown.cvss.score.trim() === '' && finding.cvss_score !== null;
    toast(wasScored ? `${news} Its vector gives it a score of ${finding.cvss_score?.toFixed(1)}.` : news);
  } catch {
    toast(`${news} Check its ${formatList(fields.map(labelOf))}, which may not be as you left it.`, { failed: true });
  }
}
