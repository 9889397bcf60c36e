import type { FindingSummary } from '../../domain/finding.ts';
import { creationOf, type HistoryEntry } from '../../domain/history.ts';
import { type Page, totalsOf } from '../../domain/paging.ts';
import { HISTORY } from '../kinds.ts';
import { type Listed, queryPage } from '../table/paged.ts';

/** Newest first. The last entry, the finding's creation, is not stored. */
export async function historyOfFinding(finding: FindingSummary, page?: Page): Promise<Listed<HistoryEntry>> {
  const { data, total = 0 } = await queryPage(HISTORY.under(finding.uuid, finding.number), page, { descending: true });
  async function* entries() {
    yield* data;
    if (!page || (page.start <= total && total < page.end)) yield creationOf(finding);
  }
  return { data: entries(), ...(page && totalsOf(total + 1, page)) };
}
