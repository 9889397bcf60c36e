import { call } from '../../api/call.ts';
import type { Template } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { Loaded, LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { useEdits } from '../../ui/use-edits.ts';
import { LIBRARY } from './library-header.tsx';
import { type Choices, loadChoices, TemplateForm } from './template-form.tsx';
import { bodyOf, valuesOf } from './template-values.ts';

export function NewTemplatePage() {
  const load = useLoad(loadChoices, []);
  return (
    <>
      <PageHeader title="New template" trail={[LIBRARY]} />
      <Loaded load={load}>{(choices) => <NewTemplate choices={choices} />}</Loaded>
    </>
  );
}

function NewTemplate({ choices }: { choices: Choices }) {
  return (
    <TemplateForm
      edits={useEdits('template.new', valuesOf({}))}
      choices={choices}
      send={async (values) => links.template((await call('createTemplate', { body: bodyOf(values) })).data.id)}
      cancelTo={links.templates}
    />
  );
}

export function EditTemplatePage({ id }: { id: string }) {
  const load = useLoad(
    (signal) => Promise.all([call('getTemplate', { path: { template_id: id }, signal }), loadChoices(signal)]),
    [],
  );
  return (
    <LoadedPage load={load}>{([{ data }, choices]) => <EditTemplate template={data} choices={choices} />}</LoadedPage>
  );
}

function EditTemplate({ template, choices }: { template: Template; choices: Choices }) {
  const path = { template_id: template.id };
  const itsPage = links.template(template.id);
  const edits = useEdits(`template.${template.id}`, valuesOf(template), async () => {
    const { data, etag } = await call('getTemplate', { path });
    return { values: valuesOf(data), etag };
  });
  return (
    <>
      <PageHeader title="Edit template" trail={[LIBRARY, { href: itsPage, text: template.title }]} />
      <TemplateForm
        edits={edits}
        choices={choices}
        send={(values, ifMatch) => call('updateTemplate', { path, body: bodyOf(values), ifMatch }).then(() => itsPage)}
        cancelTo={itsPage}
      />
    </>
  );
}
