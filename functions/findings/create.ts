import type { ProjectTarget } from '../../shared/access/targets.ts';
import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { scoreAfter } from '../../shared/domain/cvss.ts';
import { invalidFields, refersToNothing, throwIfAny } from '../../shared/domain/failure.ts';
import { assertFits, BLANK_FINDING, type FindingDraft } from '../../shared/domain/finding.ts';
import { mapErrors } from '../../shared/domain/free-map.ts';
import { unknownEntries } from '../../shared/domain/names.ts';
import { writeUpOf } from '../../shared/domain/write-up.ts';
import { type Acting, handle } from '../../shared/http/handler.ts';
import { createFinding as store } from '../../shared/store/findings/create.ts';
import { findTemplate } from '../../shared/store/templates.ts';
import { assignmentOf } from './staff.ts';
import { findingAnswer, repeatFinding } from './view.ts';

type Creation = Acting<ProjectTarget>;

async function create({ caller, actor, target, now }: Creation, draft: FindingDraft) {
  assertFits(draft);
  const finding = await store(actor, target.project, draft, caller, now);
  return findingAnswer(caller, { ...target, finding });
}

export const createFinding = handle(routes.createFinding, {
  async check({ target, body }) {
    const { errors, changes } = await assignmentOf(target.project, BLANK_FINDING, body.assignee_id);
    throwIfAny({ ...unknownEntries(target.names, body), ...errors });
    return changes;
  },

  async run(context, assigned) {
    const { body } = context;
    return create(context, {
      ...BLANK_FINDING,
      ...body,
      ...assigned,
      cvss_score: await scoreAfter(BLANK_FINDING, body),
    });
  },

  repeat: repeatFinding,
});

export const createFindingFromTemplate = handle(routes.createFindingFromTemplate, {
  async check({ target, body }) {
    const assignment = await assignmentOf(target.project, BLANK_FINDING, body.assignee_id);
    const errors = { ...unknownEntries(target.names, body), ...assignment.errors };
    const found = body.template_id === undefined ? undefined : await findTemplate(body.template_id);
    if (!found) throw invalidFields({ ...errors, ...refersToNothing('template_id') });
    const extra_fields = { ...found.template.extra_fields, ...body.extra_fields };
    throwIfAny({ ...errors, ...mapErrors('extra_fields', extra_fields) });
    return { template: found.template, extra_fields, assigned: assignment.changes };
  },

  async run(context, { template, extra_fields, assigned }) {
    const { template_id, ...overrides } = context.body;
    return create(context, {
      ...BLANK_FINDING,
      ...writeUpOf(template),
      ...overrides,
      ...assigned,
      extra_fields,
      cvss_score: await scoreAfter(template, overrides),
      template: { id: template_id, title: template.title },
    });
  },

  repeat: repeatFinding,
});
