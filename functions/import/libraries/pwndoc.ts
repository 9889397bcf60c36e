import * as z from 'zod';
import { EDITOR_HTML } from '../csv/tools.ts';
import { fromEditorHtml } from '../text/html.ts';
import { plainAsMarkdown } from '../text/plain.ts';
import { filledOf, inLanguage, isFilled, type Library, listOf, text, vectorAmong } from './library.ts';

const CustomField = z.object({
  // An export names the field only by its id in the PwnDoc that made it.
  customField: z.union([z.object({ label: text }).transform(({ label }) => label), text]),
  text: z.unknown().optional(),
});

const Detail = z.object({
  locale: text,
  title: text,
  vulnType: text,
  description: text,
  observation: text,
  remediation: text,
  references: listOf(text),
  customFields: listOf(CustomField),
});

const Vulnerability = z.object({
  cvssv3: text,
  cvssv4: text,
  cvssScore: text,
  priority: text,
  remediationComplexity: text,
  category: text,
  /** Where older versions kept them. */
  references: listOf(text),
  details: listOf(Detail),
});

const PRIORITIES = ['Low', 'Medium', 'High', 'Urgent'];
const COMPLEXITIES = ['Easy', 'Medium', 'Complex'];

/** Older versions kept plain text. */
const markdownOf = (html: string) =>
  EDITOR_HTML.test(html) ? fromEditorHtml(html, 'markdown') : plainAsMarkdown(html);

function customValueOf(value: unknown): unknown {
  const lines = typeof value === 'string' && EDITOR_HTML.test(value) ? fromEditorHtml(value, 'lines') : undefined;
  return typeof lines === 'string' ? lines : value;
}

function convert(detail: z.output<typeof Detail>) {
  const { locale, title, vulnType, references, customFields, description, observation, remediation } = detail;
  const custom = customFields.map(({ customField, text }) => [customField, customValueOf(text)]);
  return {
    language: locale,
    fields: filledOf({
      title,
      description: markdownOf(description),
      poc: markdownOf(observation),
      remediation: markdownOf(remediation),
    }),
    extras: filledOf({ ...Object.fromEntries(custom), type: vulnType, references: references.filter(isFilled) }),
    hasImages: /<img\s/.test(description + observation + remediation),
  };
}

/** The YAML of Data > Import/Export. PwnDoc has no main language, so the first one stands for it. */
export const pwnDoc: Library = {
  name: 'PwnDoc',
  recognises: (template) => Array.isArray(template.details),
  read(template, language) {
    const { details, category, references, ...rating } = Vulnerability.parse(template);
    const translations = details.map(convert).filter(({ fields }) => Object.keys(fields).length > 0);
    const [main, wanted] = [translations[0], inLanguage(translations, language)];
    const cvss = vectorAmong(rating.cvssv3, rating.cvssv4);
    const extras: Record<string, unknown> = {
      category,
      references,
      priority: PRIORITIES[Number(rating.priority) - 1],
      remediation_complexity: COMPLEXITIES[Number(rating.remediationComplexity) - 1],
      cvssv4: cvss === rating.cvssv4 ? '' : vectorAmong(rating.cvssv4),
      ...main?.extras,
      ...wanted?.extras,
    };
    return {
      fields: { ...main?.fields, ...wanted?.fields, cvss, cvss_score: cvss === '' ? rating.cvssScore : '' },
      labels: [category, String(extras.type ?? '')],
      extras,
      isInOtherLanguage: wanted === undefined,
      hasImages: (wanted ?? main)?.hasImages === true,
    };
  },
};
