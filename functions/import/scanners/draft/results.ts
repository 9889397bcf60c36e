import { inDigits, LIMITS } from '../../../../shared/domain/limits.ts';
import type { ScanRule } from '../../../../shared/domain/scan-source.ts';
import { damaged, tooLarge } from '../refusals.ts';
import type { Scan, ScanError, ScannedRule } from '../scan.ts';
import type { Detection } from './detection.ts';
import { RuleDraft } from './rule-draft.ts';
import { ScanMemory } from './scan-memory.ts';
import { detach, digestOf, oneLine } from './strings.ts';

const MOST_ERRORS = 1000;
const MOST_WARNINGS = 20;
const WARNING_CHARACTERS = 500;
const MOST_TOOLS = 1000;
const ID_CHARACTERS = 200;

/** An id fit for storing. A longer one keeps its start and gains a digest, so that two never become one. */
function storedId(id: string): string {
  const line = oneLine(id, ID_CHARACTERS);
  if (line === id) return id;
  return `${oneLine(id, ID_CHARACTERS - 17)}#${digestOf(id).slice(0, 16)}`;
}

export interface ToolResults {
  add(detection: Detection): void;
  /** Counts a result that the tool or its user dismissed: a false positive, a passed check, a suppressed or fixed one. */
  dismiss(): void;
  /** For a file that describes its rules apart from its results. A rule with no result is passed over. */
  describe(rule: Omit<Detection, 'sightings'>): void;
}

/** Where a format puts what it reads. */
export class Results {
  /** The row being read, in a CSV. */
  row: number | null = null;
  readonly #tools = new Map<string, { name: string; drafts: Map<string, RuleDraft> }>();
  readonly #errors: ScanError[] = [];
  readonly #unrated: ScanRule[] = [];
  readonly #memory = new ScanMemory();
  readonly #warnings = new Set<string>();
  #ruleCount = 0;
  #dismissedCount = 0;
  #isPartial = false;

  /** Says that the file speaks for a tool. `id` is stored, and `name` is shown. */
  of(id: string, name: string): ToolResults {
    const key = detach(storedId(id));
    const tool = this.#tools.get(key) ?? { name: detach(oneLine(name, ID_CHARACTERS)), drafts: new Map() };
    if (this.#tools.set(key, tool).size > MOST_TOOLS) throw tooLarge(MOST_TOOLS, 'tools');
    return {
      add: (detection) => this.#add(key, tool.drafts, detection),
      dismiss: () => {
        this.#dismissedCount += 1;
      },
      describe: (rule) => {
        if (tool.drafts.has(storedId(rule.rule))) this.#add(key, tool.drafts, { ...rule, sightings: [] });
      },
    };
  }

  /** A sentence for the person who imports the file. Repeats are said once. */
  warn(warning: string): void {
    if (this.#warnings.size < MOST_WARNINGS) this.#warnings.add(detach(oneLine(warning, WARNING_CHARACTERS)));
  }

  /** Says that the scan did not finish, so that a rule which the file lacks may still apply. */
  markPartial(warning: string): void {
    this.#isPartial = true;
    this.warn(warning);
  }

  reject(error: string): void {
    if (this.#errors.push({ row: this.row, error: detach(error) }) > MOST_ERRORS) {
      throw damaged(`more than ${inDigits(MOST_ERRORS)} of its results cannot be read`);
    }
  }

  #add(tool: string, drafts: Map<string, RuleDraft>, detection: Detection): void {
    const rule = storedId(detection.rule);
    if (rule === '') this.reject('A result has no rule id.');
    else if (detection.severity)
      (drafts.get(rule) ?? this.#startDraft(drafts, rule)).add(detection, detection.severity);
    else {
      this.reject(`A result of rule ${rule} has a missing or unknown severity.`);
      this.#unrated.push({ tool, rule: detach(rule) });
    }
  }

  #startDraft(drafts: Map<string, RuleDraft>, rule: string): RuleDraft {
    this.#ruleCount += 1;
    if (this.#ruleCount > LIMITS.findingsPerProject) {
      throw tooLarge(LIMITS.findingsPerProject, 'rules, which is as many findings as a project holds');
    }
    const draft = new RuleDraft(this.#memory);
    drafts.set(detach(rule), draft);
    return draft;
  }

  async finish(): Promise<Omit<Scan, 'format'>> {
    const rules: ScannedRule[] = [];
    for (const [tool, { name, drafts }] of this.#tools) {
      for (const [rule, draft] of drafts) {
        const { severity, sharedId } = draft;
        rules.push({ tool, rule, sharedId, severity, content: await draft.content(name, rule) });
        // Frees each draft's memory as its finding takes its place.
        drafts.delete(rule);
      }
    }
    return {
      tools: [...this.#tools.keys()],
      rules,
      unrated: this.#unrated,
      errors: this.#errors,
      warnings: [...this.#warnings],
      dismissedCount: this.#dismissedCount,
      isPartial: this.#isPartial,
    };
  }
}
