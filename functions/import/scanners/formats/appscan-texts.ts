import type { Backlog } from '../draft/backlog.ts';
import type { RuleText } from '../draft/detection.ts';
import { fenced, prose } from '../draft/markdown.ts';
import { paragraphs } from '../draft/strings.ts';
import type { Handlers } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

/** How an issue points at its text. */
export const textKeysOf = (issue: Fields) => ({
  type: issue.text('issue-type/ref'),
  name: issue.text('issue-type-name'),
  advisory: issue.text('advisory/ref', 'fix/item/types/item/name', 'issue-type/ref'),
  remediation: issue.text('remediation/ref'),
  causes: issue.texts('cause-id/ref'),
  risks: issue.texts('security-risks/ref'),
  cwes: issue.texts('cwe', 'cwe/ref'),
});

export type TextKeys = ReturnType<typeof textKeysOf>;

/** Text comes a line to an element. One with several lines, or with items of its own, is code. */
function lineOf(line: Fields): string {
  const code = line.all('*/item').map(({ content }) => content);
  if (code.length > 0) return fenced(code.join('\n'));
  const text = line.content.trim() || line.text('url');
  return line.name === 'code' || text.includes('\n') ? fenced(line.content) : prose(text);
}

const linesAt = (item: Fields, path: string) => item.all(path).map(lineOf).filter(Boolean);
const markdownAt = (item: Fields, path: string) => linesAt(item, path).join('\n\n');

/** What each group of the report says, by the id of its item. Standard has advisories, and Cloud has articles. */
const GROUPS: Record<string, (item: Fields) => Partial<RuleText>> = {
  'issue-type': (item) => ({ title: item.text('name'), cves: item.texts('cve', 'cve/*') }),
  'fix-recommendation': (item) => ({ remediation: markdownAt(item, 'general/fixRecommendation/*') }),
  remediation: (item) => ({ remediation: prose(item.text('name')) }),
  cause: (item) => ({ description: prose(item.content) }),
  'security-risk': (item) => ({ risks: prose(item.content) }),
  advisory(item) {
    const technical = markdownAt(item, 'advisory/testTechnicalDescription/*');
    // Newer versions leave the technical description empty, and explain the issue after a line for each risk.
    const lines = linesAt(item, 'advisory/securityRisks/*');
    const end = lines.findIndex((line, index) => index > 0 && !/^It (is|may be) possible/.test(line));
    const explanation = technical === '' && end !== -1 ? lines.splice(end) : [];
    return {
      description: technical || explanation.join('\n\n'),
      risks: lines.join('\n\n'),
      references: item.texts('advisory/references/link/@target'),
    };
  },
  article: (item) => ({
    description: paragraphs(markdownAt(item, 'description/item'), markdownAt(item, 'cause/item')),
    risks: markdownAt(item, 'risk/item'),
    remediation: markdownAt(item, 'recommendations/item'),
    references: item.texts('externalReferences/item/url'),
  }),
};

/** The text of an AppScan report, which is spread over groups before and after its issues. */
export class AppScanTexts {
  readonly #items = new Map<string, Partial<RuleText>>();
  readonly #backlog: Backlog;

  constructor(backlog: Backlog) {
    this.#backlog = backlog;
  }

  handlers(): Handlers {
    const entries = Object.entries(GROUPS).map(([group, read]) => [
      `${group}-group/item`,
      (item: Fields) =>
        this.#items.set(this.#backlog.keep(`${group}/${item.text('@id')}`), this.#backlog.keep(read(item))),
    ]);
    return Object.fromEntries(entries);
  }

  textOf(keys: TextKeys): RuleText {
    const at = (group: string, id: string) => this.#items.get(`${group}/${id}`) ?? {};
    const type = at('issue-type', keys.type);
    const advisory = { ...at('article', keys.type), ...at('article', keys.advisory), ...at('advisory', keys.advisory) };
    const causes = keys.causes.map((id) => at('cause', id).description);
    const risks = keys.risks.map((id) => at('security-risk', id).risks);
    const fix = at('fix-recommendation', keys.type).remediation || advisory.remediation;
    return {
      title: type.title || keys.name,
      description: advisory.description || causes.filter(Boolean).join('\n\n') || advisory.risks || '',
      risks: advisory.risks || risks.filter(Boolean).join('\n\n'),
      remediation: fix || at('remediation', keys.remediation).remediation,
      cves: type.cves,
      cwes: keys.cwes,
      references: advisory.references,
    };
  }
}
