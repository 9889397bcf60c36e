import { LIMITS } from '../../../shared/domain/limits.ts';
import { call } from '../../api/call.ts';

/** For a menu. The API gives clients only a page at a time. */
export async function loadEveryClient(signal: AbortSignal) {
  const pageAt = (page: number) => call('listClients', { query: { page, per_page: LIMITS.perPage }, signal });
  const first = await pageAt(1);
  const others = Array.from({ length: (first.meta?.last_page ?? 1) - 1 }, (_, index) => pageAt(index + 2));
  const pages = [first, ...(await Promise.all(others))];
  return pages.flatMap(({ data }) => data.map(({ id, company_name }) => ({ id, name: company_name })));
}
