import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { PageForm } from '../../ui/page-form.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { useEdits } from '../../ui/use-edits.ts';
import { PlaceholderHelp } from '../narrative/placeholder-help.tsx';
import { inWords, typedSections } from '../narrative/section-values.ts';
import { SectionsField } from '../narrative/sections-field.tsx';

async function fetchSections(signal?: AbortSignal) {
  const { data } = await call('getSettings', { signal });
  return { values: { report_sections: typedSections(data.report_sections) } };
}

export function SectionsPage() {
  const load = useLoad(fetchSections, []);
  return (
    <>
      <PageHeader title="Standard sections" trail={[{ href: links.settings, text: 'Settings' }]} />
      <Loaded load={load}>{({ values }) => <SectionsForm values={values} />}</Loaded>
    </>
  );
}

function SectionsForm({ values }: Awaited<ReturnType<typeof fetchSections>>) {
  const edits = useEdits('settings.sections', values, fetchSections);
  return (
    <PageForm
      edits={edits}
      labelOf={() => 'The list of sections'}
      describe={(name, theirs) => inWords(theirs[name])}
      submit="Save sections"
      saved="Standard sections saved."
      send={(body) => call('updateSettings', { body }).then(() => links.settings)}
      cancelTo={links.settings}
    >
      <div class="stack">
        <SectionsField {...edits.bind('report_sections')} />
      </div>
      <div class="card stack tight">
        <p>A new project starts with a copy of these. Existing projects are not changed.</p>
        <PlaceholderHelp />
      </div>
    </PageForm>
  );
}
