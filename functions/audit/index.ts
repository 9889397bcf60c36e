import { auditRoutes } from '../../shared/contract/audit.ts';
import { LIMITS } from '../../shared/domain/limits.ts';
import { handle } from '../../shared/http/handler.ts';
import { serve } from '../../shared/http/serve.ts';
import { auditLog } from '../../shared/store/audit.ts';
import type { AuditEntry } from '../../shared/store/documents.ts';
import { withAuthors } from '../../shared/store/users.ts';

/** A filter that matches little could read for minutes. After this long the page ends early, with its cursor. */
const SEARCH_MS = 20_000;

const listAuditLog = handle(auditRoutes.listAuditLog, {
  async run({ query, now }) {
    const { user_id, project_id, before, per_page = LIMITS.perPage } = query;
    const isFiltered = user_id !== undefined || project_id !== undefined;
    const matches = (entry: AuditEntry) =>
      (user_id === undefined || entry.user_id === user_id) &&
      (project_id === undefined || entry.project_id === project_id);

    const entries: AuditEntry[] = [];
    const deadline = Date.parse(now) + SEARCH_MS;
    let [passed, next]: (string | undefined)[] = [];
    for await (const entry of auditLog(before, now, isFiltered ? undefined : per_page + 2)) {
      if (passed && ((matches(entry) && entries.length === per_page) || Date.now() > deadline)) {
        next = passed;
        break;
      }
      if (matches(entry)) entries.push(entry);
      passed = entry.cursor;
    }
    return { ...withAuthors({ data: entries }), meta: { per_page, next: next ?? null } };
  },
});

export const handler = serve(auditRoutes, { listAuditLog });
