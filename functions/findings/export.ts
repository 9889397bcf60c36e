import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { findingsTable } from '../../shared/csv/export.ts';
import { FINDING_FIELD_MAPPING } from '../../shared/csv/field-mapping.ts';
import { spreadsheetOf } from '../../shared/csv/spreadsheet.ts';
import { mapped } from '../../shared/domain/collections.ts';
import { matcherOf } from '../../shared/domain/finding-filter.ts';
import { handle } from '../../shared/http/handler.ts';
import { VERSION } from '../../shared/runtime/version.ts';
import { commitAs } from '../../shared/store/audit.ts';
import { queryFindings } from '../../shared/store/findings/query.ts';
import { advancing, progressTowards } from '../../shared/store/job-progress.ts';
import { loadTally } from '../../shared/store/projects.ts';
import { askedFor } from './filter.ts';
import { findingsSarif } from './sarif.ts';
import { viewOf } from './view.ts';

export const exportFindings = handle(routes.exportFindings, {
  async run({ caller, actor, target, query, now }) {
    const { project, names } = target;
    await commitAs(actor, { action: 'project.exported', id: project.uuid, project_id: project.id });

    const asked = askedFor(caller, query, now);
    const found = await queryFindings({ scope: [{ project }], ...asked });
    const atMost = actor.job_id ? matcherOf(asked.filter).atMost(await loadTally(project)) : 0;
    const findings = advancing(found.details(), progressTowards(atMost, actor));
    const filename = `${project.name} findings.${query.format}`;
    switch (query.format) {
      case 'json':
        return { data: mapped(findings, (await viewOf(caller, names, [project])).details) };
      case 'csv':
      case 'xlsx':
        return {
          file: { filename, ...(await spreadsheetOf(findingsTable(findings, names), query.format, 'Findings')) },
        };
      case 'sarif':
        return { file: { filename, contentType: 'application/sarif+json', content: findingsSarif(findings, VERSION) } };
    }
  },
});

export const getFindingFieldMapping = handle(routes.getFindingFieldMapping, {
  run: () => ({ data: { field_mapping: FINDING_FIELD_MAPPING } }),
});
