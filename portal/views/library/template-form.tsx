import type { ComponentProps } from 'preact';
import { call } from '../../api/call.ts';
import { useRights } from '../../session/me.ts';
import { Checkboxes, TextArea, TextField } from '../../ui/fields.tsx';
import { PageForm } from '../../ui/page-form.tsx';
import { CvssField } from '../editor/cvss-field.tsx';
import { ExtraFields } from '../editor/extra-fields.tsx';
import { labelOf } from '../editor/form-values.ts';
import { binder, RatingFields, TextFields } from '../editor/write-up-fields.tsx';
import { TEMPLATE_TEXTS, type TemplateValues } from './template-values.ts';

export type Choices = Awaited<ReturnType<typeof loadChoices>>;

export async function loadChoices(signal: AbortSignal) {
  const [categories, types] = await Promise.all([
    call('listCategories', { signal }),
    call('listProjectTypes', { signal }),
  ]);
  return { categories: categories.data, project_types: types.data };
}

type Props = Pick<ComponentProps<typeof PageForm<TemplateValues>>, 'edits' | 'send' | 'cancelTo'> & {
  choices: Choices;
};

function labelFor(name: keyof TemplateValues): string {
  if (name === 'project_types') return 'Project types';
  return name === 'scanner_rules' ? 'Scanner rules' : labelOf(name);
}

const RULES_HINT =
  'One on each line, such as nessus:42873. Scans then report them all as one finding, in the words of this template. ' +
  'An imported finding shows its scanner and rule under “More details”.';

export function TemplateForm({ choices, ...form }: Props) {
  const { isManagement } = useRights();
  const { edits } = form;
  const bind = binder(edits.values, edits.change, new Map());

  function describe(name: keyof TemplateValues, values: TemplateValues) {
    if (name === 'cvss') return `${values.cvss.score} ${values.cvss.vector}`.trim();
    if (name === 'extra_fields') return values[name].map((row) => `${row.name}: ${row.text}`).join('\n');
    if (name !== 'categories' && name !== 'project_types') return undefined;
    return choices[name].flatMap((entry) => (values[name].includes(entry.id) ? entry.name : [])).join(', ');
  }

  return (
    <PageForm {...form} submit="Save template" saved="Template saved." labelOf={labelFor} describe={describe}>
      <div class="card sheet stack">
        <TextField {...bind('title')} required />
        <TextFields bind={bind} names={TEMPLATE_TEXTS} />
        <ExtraFields {...bind('extra_fields')} />
        {isManagement && (
          <TextArea {...edits.bind('scanner_rules')} label={labelFor('scanner_rules')} hint={RULES_HINT} code />
        )}
      </div>
      <div class="card stack">
        <RatingFields bind={bind} />
        <CvssField {...bind('cvss')} />
        <Checkboxes {...bind('categories')} entries={choices.categories} />
        <Checkboxes
          {...edits.bind('project_types')}
          label={labelFor('project_types')}
          entries={choices.project_types}
        />
      </div>
    </PageForm>
  );
}
