import type { FindingTarget } from '../../shared/access/targets.ts';
import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { conflict, invalid } from '../../shared/domain/failure.ts';
import { type Acceptance, isReleased } from '../../shared/domain/finding.ts';
import { namedOf } from '../../shared/domain/names.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { type Acting, handle } from '../../shared/http/handler.ts';
import { saveAcceptance } from '../../shared/store/findings/acceptances.ts';
import { rulesOf } from '../../shared/store/findings/step.ts';
import { findingAnswer } from './view.ts';

async function save({ caller, actor, target, now }: Acting<FindingTarget>, acceptance: Acceptance | null) {
  const step = await rulesOf(target.project, caller.type, now).change(target.finding, { acceptance });
  await saveAcceptance(actor, target.project, step);
  return findingAnswer(caller, target, step.after);
}

export const acceptRisk = handle(routes.acceptRisk, {
  check({ body: { expires_on }, now }) {
    if (expires_on && expires_on <= dayOf(now))
      throw invalid('expires_on', 'The expires_on field must be a future date.');
  },

  run(context) {
    const { caller, target, body, now } = context;
    if (!isReleased(target.finding)) throw conflict('The risk of a draft cannot be accepted.');
    return save(context, { ...body, user: namedOf(caller), created_at: now });
  },
});

export const withdrawAcceptance = handle(routes.withdrawAcceptance, {
  run: (context) =>
    context.target.finding.acceptance ? save(context, null) : findingAnswer(context.caller, context.target),
});
