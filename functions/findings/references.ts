import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { handle } from '../../shared/http/handler.ts';
import { giveReferences } from '../../shared/store/findings/references.ts';
import { rulesOf } from '../../shared/store/findings/step.ts';
import { commitReceipt } from '../../shared/store/receipts.ts';

export const assignReferences = handle(routes.assignReferences, {
  async run({ caller, actor, target: { project }, body, now }) {
    const updated_count = await giveReferences(actor, project, rulesOf(project, caller.type, now), body.prefix);
    await commitReceipt(actor, String(updated_count));
    return { updated_count };
  },

  repeat: (_, count) => ({ updated_count: Number(count) }),
});
