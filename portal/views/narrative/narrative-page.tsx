import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { WritingContext } from '../../markdown/writing.ts';
import { useLoad } from '../../state/use-load.ts';
import { usePageDrop } from '../../state/use-page-drop.ts';
import { Button } from '../../ui/button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { PageForm } from '../../ui/page-form.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { toast } from '../../ui/toast.tsx';
import { useEdits } from '../../ui/use-edits.ts';
import { useLinkedField } from '../../ui/use-linked-field.ts';
import { MarkdownField } from '../editor/markdown-field.tsx';
import { useNarrativeWriting } from './narrative-writing.ts';
import { NarrativePictures } from './pictures.tsx';
import { PlaceholderHelp } from './placeholder-help.tsx';
import { inWords, typedSections, withAdded } from './section-values.ts';
import { SectionsField } from './sections-field.tsx';

const LABELS = { executive_summary: 'Executive summary', sections: 'The list of sections' };

async function fetchNarrative(project_uuid: string, signal?: AbortSignal) {
  const { data, etag } = await call('getNarrative', { path: { project_uuid }, signal });
  return { values: { executive_summary: data.executive_summary ?? '', sections: typedSections(data.sections) }, etag };
}

type Values = Awaited<ReturnType<typeof fetchNarrative>>['values'];

export function NarrativePage({ uuid }: { uuid: string }) {
  const load = useLoad(
    (signal) =>
      Promise.all([call('getProject', { path: { project_uuid: uuid }, signal }), fetchNarrative(uuid, signal)]),
    [],
  );
  return (
    <LoadedPage load={load}>{([{ data }, { values }]) => <NarrativeForm project={data} opened={values} />}</LoadedPage>
  );
}

function NarrativeForm({ project, opened }: { project: Project; opened: Values }) {
  const path = { project_uuid: project.uuid };
  const summary = links.project(project.uuid, 'summary');
  const edits = useEdits(`narrative.${project.uuid}`, opened, () => fetchNarrative(project.uuid));
  const writing = useNarrativeWriting(project, edits.values);
  useLinkedField();
  // The browser would leave the form to show the file.
  usePageDrop(() => toast('Drop a picture into the text that it belongs in.', { failed: true }), true);

  const { sections } = edits.values;
  const standard = useLoad((signal) => call('getSettings', { signal }), []).value?.data.report_sections ?? [];
  const lacking = standard.filter((one) => !sections.some(({ title }) => title === one.title));

  return (
    <WritingContext.Provider value={writing}>
      <PageHeader
        title="Narrative"
        trail={[
          { href: links.projects, text: 'Projects' },
          { href: summary, text: project.name },
        ]}
      />
      <PageForm
        edits={edits}
        labelOf={(name) => LABELS[name]}
        describe={(name, theirs) => (name === 'sections' ? inWords(theirs.sections) : undefined)}
        submit="Save narrative"
        saved="Narrative saved."
        send={(body, ifMatch) => call('updateNarrative', { path, body, ifMatch }).then(() => summary)}
        cancelTo={summary}
      >
        <div class="stack">
          <div class="card sheet stack">
            <MarkdownField label={LABELS.executive_summary} {...edits.bind('executive_summary')} />
          </div>
          <SectionsField {...edits.bind('sections')}>
            {lacking.length > 0 && (
              <Button onClick={() => edits.change({ sections: withAdded(sections, lacking) })}>
                Add the firm's standard sections
              </Button>
            )}
          </SectionsField>
        </div>
        <div class="stack">
          <div class="card stack tight">
            <p>
              {project.review_required
                ? 'The client reads the executive summary in the portal once a report is published.'
                : 'The client reads the executive summary in the portal as soon as it is saved.'}{' '}
              Sections and pictures reach them only in a report.
            </p>
            <PlaceholderHelp />
          </div>
          <NarrativePictures projectUuid={project.uuid} pictures={writing.pictures} texts={writing.texts} />
        </div>
      </PageForm>
    </WritingContext.Provider>
  );
}
