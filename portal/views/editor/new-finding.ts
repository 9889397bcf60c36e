import { fieldsWith } from '../../../shared/domain/finding-fields.ts';
import type { Template } from '../../api/types.ts';
import type { Edit } from './edit.ts';
import { changedFields, FORM_FIELDS, type FormField, type FormValues, pick, valuesOf } from './form-values.ts';
import { merge } from './merge.ts';

/** Evidence needs a finding, so the first picture makes a draft to hold it. Saving is then an edit of that draft. */
export interface Holder {
  uuid: string;
  number: number;
  edit: Edit;
}

export interface NewFinding {
  /** What the form would hold had nothing been entered: nothing, or a template's text. */
  base: FormValues;
  values: FormValues;
  /** The fields that the user has set, even if to the value that they had before. */
  touched: FormField[];
  template?: { id: number; title: string; overruled: FormField[] };
  holder?: Holder;
}

const BLANK = valuesOf({});

export const BLANK_DRAFT: NewFinding = { base: BLANK, values: BLANK, touched: [] };

export function entered(draft: NewFinding, changes: Partial<FormValues>): NewFinding {
  const touched = FORM_FIELDS.filter((field) => field in changes || draft.touched.includes(field));
  return { ...draft, values: { ...draft.values, ...changes }, touched };
}

export function withEdit(draft: NewFinding, change: (edit: Edit) => Edit): NewFinding {
  const { holder, values } = draft;
  if (!holder) return draft;
  const edit = change({ ...holder.edit, values });
  return { ...draft, values: edit.values, holder: { ...holder, edit } };
}

/** Whatever has been entered stays, and the template fills the rest. */
export function withTemplate({ base, values: mine, touched }: NewFinding, template: Template): NewFinding {
  const theirs = valuesOf(template);
  const isSetIn = (values: FormValues) => {
    const filled = changedFields(BLANK, values);
    return (field: FormField) => filled.includes(field) || field === 'impact' || field === 'probability';
  };
  const kept = touched.filter(isSetIn(mine));
  const { extra_fields, categories } = merge({ base, mine, theirs }).values;
  const values = { ...theirs, ...pick(mine, kept), extra_fields, categories };

  const replaced = changedFields(theirs, values).filter((field) => field !== 'extra_fields' && field !== 'categories');
  const overruled = fieldsWith('inTemplates', replaced).filter(isSetIn(theirs));
  return { base: theirs, values, touched: kept, template: { id: template.id, title: template.title, overruled } };
}
