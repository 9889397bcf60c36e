import { projectRoutes as routes } from '../../shared/contract/projects.ts';
import { handle } from '../../shared/http/handler.ts';
import { projectAnswer, repeatProject } from './view.ts';

export const followUpProject = handle(routes.followUpProject, {
  async run(context) {
    // Loaded here, since it brings the S3 client with it.
    const { followUp } = await import('./start-follow-up.ts');
    const project = await followUp(context, context.target.project, context.body);
    return projectAnswer(context.caller, { ...context.target, project });
  },

  repeat: repeatProject,
});
