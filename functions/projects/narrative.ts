import { projectRoutes as routes } from '../../shared/contract/projects.ts';
import { assertNarrativeFits } from '../../shared/domain/narrative.ts';
import { textAfter } from '../../shared/domain/project.ts';
import { revise } from '../../shared/domain/versioned.ts';
import { handle } from '../../shared/http/handler.ts';
import { loadNarrative } from '../../shared/store/narrative.ts';
import { loadProjectText, saveProject } from '../../shared/store/projects.ts';

export const getNarrative = handle(routes.getNarrative, {
  run: async ({ target: { project } }) => ({ data: await loadNarrative(project), version: project.version }),
});

export const updateNarrative = handle(routes.updateNarrative, {
  async run({ actor, target, body, now }) {
    const narrative = { ...(await loadNarrative(target.project)), ...body };
    assertNarrativeFits(narrative, body.sections ? 'sections' : 'executive_summary');

    const project = revise(target.project, {}, now);
    const text = body.executive_summary === undefined ? undefined : textAfter(await loadProjectText(project), body);
    await saveProject(actor, target.project, project, { verb: 'narrative_changed', text, sections: body.sections });
    return { data: narrative, version: project.version };
  },
});
