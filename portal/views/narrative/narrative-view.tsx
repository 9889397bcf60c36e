import type { ComponentChildren } from 'preact';
import { fillNames } from '../../../shared/markdown/names.ts';
import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { WritingContext } from '../../markdown/writing.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNames } from '../../text/use-names.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Section } from '../../ui/section.tsx';
import { useNarrativeWriting } from './narrative-writing.ts';
import { inReadingOrder } from './section-values.ts';

interface Props {
  project: Project;
  /** What stands between the summary and the sections. */
  children: ComponentChildren;
}

function Opening({ project: { executive_summary, description }, absent }: { project: Project; absent: string }) {
  return (
    <>
      <Section title="Executive summary">
        {executive_summary ? (
          <Markdown text={executive_summary} name="executive_summary" />
        ) : (
          <p class="muted">{absent}</p>
        )}
      </Section>
      {description && (
        <Section title="About this test">
          <Markdown text={description} name="description" />
        </Section>
      )}
    </>
  );
}

/** A client reads the sections, and sees the pictures, in a report. */
export function ClientNarrative({ project, children }: Props) {
  const absent = project.review_required ? 'It appears here once a report is published.' : 'Not written yet.';
  return (
    <WritingContext.Provider value={{ names: useNames(project), pictures: 'captions' }}>
      <Opening project={project} absent={absent} />
      {children}
    </WritingContext.Provider>
  );
}

export function StaffNarrative({ project, children }: Props) {
  const load = useLoad((signal) => call('getNarrative', { path: { project_uuid: project.uuid }, signal }), []);
  const writing = useNarrativeWriting(project, { ...project, sections: load.value?.data.sections ?? [] });
  return (
    <WritingContext.Provider value={writing}>
      <Opening project={project} absent="Not written yet." />
      {children}
      <Loaded load={load}>
        {({ data }) =>
          inReadingOrder(data.sections).map(({ name, title, body }) => (
            <Section key={name} title={fillNames(title, writing.names)}>
              {body ? <Markdown text={body} name={name} /> : <p class="muted">Not written yet.</p>}
            </Section>
          ))
        }
      </Loaded>
    </WritingContext.Provider>
  );
}
