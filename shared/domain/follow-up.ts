import { recordOf } from './collections.ts';
import { withCopiedEvidence } from './evidence.ts';
import { contentOf, type Finding, type FindingDraft } from './finding.ts';
import { TEXT_FIELDS } from './finding-fields.ts';
import type { Section } from './narrative.ts';

export const sectionsCarriedOver = (sections: Section[], copyIds: Map<number, number>): Section[] =>
  sections.map((section) => ({ ...section, body: section.body && withCopiedEvidence(section.body, copyIds) }));

/** A finding as the next test starts with it: written up, and not yet seen again. */
export function carriedOver(original: Finding, copyIds: Map<number, number>): FindingDraft {
  const textOf = (text: string | null) => text && withCopiedEvidence(text, copyIds);
  return {
    ...contentOf(original),
    ...recordOf(TEXT_FIELDS, (field) => textOf(original[field])),
    status: 'draft',
    remediation_stage: null,
    due_date: null,
    assignee_id: null,
    template: original.template,
    source: original.source,
    previous_uuid: original.uuid,
  };
}
