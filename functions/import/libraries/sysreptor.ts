import * as z from 'zod';
import { filledOf, inLanguage, isFilled, type Library, listOf, text, vectorAmong } from './library.ts';

const Translation = z.object({
  language: text,
  is_main: z.boolean().optional(),
  data: z.record(z.string(), z.unknown(), 'must be a table of fields').default({}),
});

/** The first version of the format is one translation, at the top. */
const Template = Translation.extend({ tags: listOf(text), translations: listOf(Translation) });

/** The fields that SysReptor defines. A firm may add any others. */
const Fields = z.looseObject({
  title: text,
  cvss: text,
  severity: text,
  summary: text,
  description: text,
  impact: text,
  recommendation: text,
});

export const sysReptor: Library = {
  name: 'SysReptor',
  recognises: ({ format, translations }) => String(format).startsWith('templates/') || Array.isArray(translations),
  read(input, language) {
    const template = Template.parse(input);
    const translations = template.translations.length > 0 ? template.translations : [template];
    const main = translations.find(({ is_main }) => is_main) ?? translations[0];
    const wanted = inLanguage(translations, language);
    const data = Fields.parse({ ...filledOf(main?.data ?? {}), ...filledOf(wanted?.data ?? {}) });
    const { title, cvss, severity, summary, description, impact, recommendation, ...extras } = data;
    return {
      fields: {
        title,
        cvss: vectorAmong(cvss),
        description: [summary.trim(), description.trim()].filter(isFilled).join('\n\n'),
        risks: impact.trim(),
        remediation: recommendation.trim() || (text.safeParse(extras.short_recommendation).data ?? ''),
      },
      severity,
      labels: template.tags,
      extras: { ...extras, tags: template.tags },
      isInOtherLanguage: wanted === undefined,
      hasImages: [summary, description, impact, recommendation].some((markdown) => markdown.includes('](/images/')),
    };
  },
};
