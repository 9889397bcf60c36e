import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { usePictures } from '../../markdown/writing.ts';
import { useNames } from '../../text/use-names.ts';
import { inReadingOrder, type Narrative } from './section-values.ts';

/** What the texts of a project's narrative need in order to look as they will in a report. For staff. */
export function useNarrativeWriting(project: Project, { executive_summary, sections }: Narrative) {
  const path = { project_uuid: project.uuid };
  const pictures = usePictures(
    {
      list: (signal) => call('listProjectEvidence', { path, signal }),
      link: (evidence_id) =>
        call('downloadProjectEvidence', { path: { ...path, evidence_id }, query: { redirect: false } }),
      upload: (file, watch) => call('addProjectEvidence', { path, file, ...watch }),
    },
    [],
  );
  const bodies = Object.fromEntries(inReadingOrder(sections).map(({ name, body }) => [name, body]));
  return {
    names: useNames(project),
    pictures,
    texts: { executive_summary, description: project.description, ...bodies },
  };
}
