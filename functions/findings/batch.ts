import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { requireAny } from '../../shared/contract/validation.ts';
import { groupBy } from '../../shared/domain/collections.ts';
import { Failure, invalidFields, throwIfAny } from '../../shared/domain/failure.ts';
import { type FindingSummary, isRestorable } from '../../shared/domain/finding.ts';
import type { Changes } from '../../shared/domain/finding-change.ts';
import type { Project } from '../../shared/domain/project.ts';
import { reviewChanges } from '../../shared/domain/review.ts';
import { isStaff } from '../../shared/domain/user.ts';
import { isLive } from '../../shared/domain/versioned.ts';
import { type Acting, handle } from '../../shared/http/handler.ts';
import { visibleFindings } from '../../shared/http/scope.ts';
import { inTransactions, saveFindings } from '../../shared/store/findings/save.ts';
import { rulesOf, type Step } from '../../shared/store/findings/step.ts';
import { commitReceipt } from '../../shared/store/receipts.ts';
import { retryWhileStale } from '../../shared/store/table/retry.ts';
import { findUser } from '../../shared/store/users.ts';
import { assignmentOf, notOnProject } from './staff.ts';

type Batch = Acting & { query: { ids: string[] } };

interface Plan {
  /** Which findings it is about. By default, those that are not deleted. */
  accept?(finding: FindingSummary): boolean;
  /** Throws a `Failure` to refuse one, and gives nothing for one that is as it should be already. */
  changesTo(finding: FindingSummary, project: Project): Changes | undefined | Promise<Changes>;
}

function reasonOf(error: unknown): string {
  if (!(error instanceof Failure) || error.kind === 'unavailable') throw error;
  return Object.values(error.errors ?? {}).flat()[0] ?? error.message;
}

/** Each finding changes whole or not at all. After a lost race, only those not yet settled are read again. */
async function changeAll({ caller, actor, query, now }: Batch, { accept, changesTo }: Plan) {
  const settled = new Set<string>();
  const refused: { uuid: string; message: string }[] = [];
  const left = () => query.ids.filter((uuid) => !settled.has(uuid.toLowerCase()));
  let count = 0;

  async function stepsIn(project: Project, findings: FindingSummary[]): Promise<Step[]> {
    const rules = rulesOf(project, caller.type, now);
    const steps: Step[] = [];
    for (const finding of findings) {
      try {
        const changes = await changesTo(finding, project);
        if (changes) steps.push(await rules.change(finding, changes));
        else settled.add(finding.uuid);
      } catch (error) {
        refused.push({ uuid: finding.uuid, message: reasonOf(error) });
        settled.add(finding.uuid);
      }
    }
    return steps;
  }

  await retryWhileStale(async () => {
    const found = await visibleFindings(caller, left(), accept);
    for (const own of groupBy(found, ({ project }) => project.id).values()) {
      const [{ project }, findings] = [own[0], own.map(({ finding }) => finding)];
      for (const steps of inTransactions(await stepsIn(project, findings))) {
        await saveFindings(actor, project, steps);
        for (const { after } of steps) settled.add(after.uuid);
        count += steps.length;
      }
    }
  });
  return { count, refused, not_found: left() };
}

export const updateFindings = handle(routes.updateFindings, {
  async check({ body: { assignee_id } }) {
    const assignee = assignee_id ? await findUser(assignee_id) : undefined;
    if (assignee_id && !(assignee && isStaff(assignee))) throw invalidFields(notOnProject('assignee_id'));
    return assignee;
  },

  async run(context, assignee) {
    requireAny(routes.updateFindings.body, context.body);
    const { review, ...fields } = context.body;
    const { count, ...others } = await changeAll(context, {
      async changesTo(finding, project) {
        const { errors, changes } = await assignmentOf(project, finding, fields.assignee_id, async () => assignee);
        throwIfAny(errors);
        return { ...fields, ...changes, ...(review && reviewChanges(finding, review, context.caller)) };
      },
    });
    return { updated_count: count, ...others };
  },
});

export const deleteFindings = handle(routes.deleteFindings, {
  async run(context) {
    const { count, not_found } = await changeAll(context, { changesTo: () => ({ deleted_at: context.now }) });
    return { deleted_count: count, not_found };
  },
});

export const restoreFindings = handle(routes.restoreFindings, {
  async run(context) {
    const { count, not_found } = await changeAll(context, {
      accept: (finding) => isRestorable(finding, context.now),
      changesTo: (finding) => (isLive(finding) ? undefined : { deleted_at: null }),
    });
    const result = { restored_count: count, not_found };
    await commitReceipt(context.actor, JSON.stringify(result));
    return result;
  },

  repeat: (_, made) => routes.restoreFindings.returns.parse(JSON.parse(made)),
});
