import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { collect } from '../../shared/domain/collections.ts';
import { conflict, invalid } from '../../shared/domain/failure.ts';
import { isReleased } from '../../shared/domain/finding.ts';
import { isLive } from '../../shared/domain/versioned.ts';
import { handle } from '../../shared/http/handler.ts';
import { visibleFindings } from '../../shared/http/scope.ts';
import { withText } from '../../shared/store/findings/find.ts';
import { rulesOf } from '../../shared/store/findings/step.ts';
import { findingAnswer, repeatFinding } from './view.ts';

export const mergeFindings = handle(routes.mergeFindings, {
  async check({ caller, target, body }) {
    const uuids = [...new Set(body.uuids?.map((uuid) => uuid.toLowerCase()))];
    const found = (await visibleFindings(caller, uuids))
      .filter(({ project, finding }) => project.id === target.project.id && finding.uuid !== target.finding.uuid)
      .map(({ finding }) => finding);
    const others = (await collect(withText(found))).filter(isLive);
    const odd = uuids.filter((uuid) => !others.some((other) => other.uuid === uuid));
    if (odd.length > 0) throw invalid('uuids', 'The uuids field must name only other findings of this project.');
    return others;
  },

  async run({ caller, actor, target, now }, others) {
    const { project, finding } = target;
    if (isReleased(finding) && !others.every(isReleased)) {
      throw conflict('Merging a draft into a finding that is not one would release its text. Merge the other way.');
    }
    // Loaded here, since it brings the S3 client with it.
    const { saveMerge } = await import('../../shared/store/findings/merge.ts');
    const merged = await saveMerge(actor, project, rulesOf(project, caller.type, now), { finding, others, now });
    return findingAnswer(caller, target, merged);
  },

  repeat: repeatFinding,
});
