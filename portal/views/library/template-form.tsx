import type { ComponentProps } from 'preact';
import { call } from '../../api/call.ts';
import { Checkboxes, TextField } from '../../ui/fields.tsx';
import { PageForm } from '../../ui/page-form.tsx';
import { CvssField } from '../editor/cvss-field.tsx';
import { ExtraFields } from '../editor/extra-fields.tsx';
import { type FormField, labelOf } from '../editor/form-values.ts';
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

const labelFor = (name: keyof TemplateValues) => (name === 'project_types' ? 'Project types' : labelOf(name));

export function TemplateForm({ choices, ...form }: Props) {
  const { edits } = form;
  const shared = binder(edits.values, edits.change, new Map());
  const bind = <Name extends FormField>(name: Name) => ({ ...shared(name), name });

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
