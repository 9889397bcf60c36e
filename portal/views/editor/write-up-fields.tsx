import { FINDING_FIELDS, type TextField } from '../../../shared/domain/finding-fields.ts';
import { riskOf } from '../../../shared/domain/levels.ts';
import { LEVEL_LABELS } from '../../text/labels.ts';
import { RiskBadge } from '../../ui/badges.tsx';
import { Select, TextArea } from '../../ui/fields.tsx';
import { type FormField, type FormValues, labelOf } from './form-values.ts';
import { MarkdownField } from './markdown-field.tsx';

/** `<TextField {...bind('title')} />` shows and changes one of the values. */
export function binder(
  values: FormValues,
  onChange: (changes: Partial<FormValues>) => void,
  complaints: Map<string, string>,
) {
  return <Name extends FormField>(name: Name) => ({
    name,
    label: labelOf(name),
    value: values[name],
    error: complaints.get(name),
    onChange: (value: FormValues[Name]) => onChange({ [name]: value }),
  });
}

type Bind = ReturnType<typeof binder>;

export function TextFields({ bind, names }: { bind: Bind; names: TextField[] }) {
  return names.map((name) =>
    FINDING_FIELDS[name].text.shownAs === 'markdown' ? (
      <MarkdownField key={name} {...bind(name)} />
    ) : (
      <TextArea key={name} {...bind(name)} code hint="Shown exactly as written." />
    ),
  );
}

export function RatingFields({ bind }: { bind: Bind }) {
  const [impact, probability] = [bind('impact'), bind('probability')];
  return (
    <>
      <div class="field-grid">
        <Select {...impact} options={LEVEL_LABELS} />
        <Select {...probability} options={LEVEL_LABELS} />
      </div>
      <p class="spread">
        <span class="muted">Resulting risk</span>{' '}
        <RiskBadge risk={riskOf({ impact: impact.value, probability: probability.value })} />
      </p>
    </>
  );
}
