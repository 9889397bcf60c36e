import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { type FieldErrors, throwIfAny } from '../../shared/domain/failure.ts';
import { handle } from '../../shared/http/handler.ts';
import { visibleFindings } from '../../shared/http/scope.ts';
import { saveOrders } from '../../shared/store/findings/reorder.ts';

export const reorderFindings = handle(routes.reorderFindings, {
  async check({ caller, target, body: { findings: entries = [] } }) {
    const found = await visibleFindings(
      caller,
      entries.map(({ uuid }) => uuid),
    );
    const own = found.filter(({ project }) => project.id === target.project.id);
    const unclaimed = new Map(own.map(({ finding }) => [finding.uuid, finding]));

    const errors: FieldErrors = {};
    const moves = entries.flatMap(({ uuid, order }, index) => {
      const finding = unclaimed.get(uuid.toLowerCase());
      unclaimed.delete(uuid.toLowerCase());
      if (finding) return [{ ...finding, order }];
      const field = `findings.${index}.uuid`;
      errors[field] = [`The ${field} field must be a finding of this project, and be given only once.`];
      return [];
    });
    throwIfAny(errors);
    return moves;
  },

  async run({ actor, target }, moves) {
    await saveOrders(actor, target.project, moves);
    return {};
  },
});
