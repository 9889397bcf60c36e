import { NO_RULE_OWNERS, type RuleOwners, ruleKey } from '../../domain/scanner-rules.ts';
import { nextVersion } from '../../domain/versioned.ts';
import { isShown } from '../documents.ts';
import { RULE_OWNERS, TEMPLATE, TEMPLATE_MARKERS } from '../kinds.ts';
import { commit } from '../table/commit.ts';
import { nameOf } from '../table/items.ts';
import { read } from '../table/read.ts';
import { StaleError } from '../table/retry.ts';
import { put, unchanged } from '../table/writes.ts';
import { decodeIfThere } from './stored-files.ts';
import type { Survey, SurveyedTemplate } from './survey.ts';
import { mendWith, type Suspect } from './suspect.ts';

const RULES_NAMED = 10;

const someOf = (rules: string[]) =>
  `${rules.slice(0, RULES_NAMED).join(', ')}${rules.length > RULES_NAMED ? ' and others' : ''}`;

/** A rule that several templates list stays with the one on record, or else goes to the oldest. */
function rightOwners(templates: SurveyedTemplate[], stored: RuleOwners): RuleOwners['owners'] {
  const owners: RuleOwners['owners'] = {};
  for (const { id, scanner_rules } of templates.toSorted((a, b) => a.id - b.id)) {
    for (const key of scanner_rules.map(ruleKey)) {
      if (owners[key] === undefined || stored.owners[key] === id) owners[key] = id;
    }
  }
  return owners;
}

/** A backup that is taken while a rule moves may have it in both templates. */
function sharedRules(
  { id, version, scanner_rules }: SurveyedTemplate,
  owners: RuleOwners['owners'],
  stored: RuleOwners,
) {
  const others = scanner_rules.filter((rule) => owners[ruleKey(rule)] !== id);
  if (others.length === 0) return [];
  return {
    kind: 'scanner-rule',
    subject: nameOf(TEMPLATE.at(id)),
    detail: `another template has ${someOf(others)}`,
    witness: [version, stored.version],
    async mend() {
      const template = await read(TEMPLATE.at(id));
      if (template?.version !== version) throw new StaleError();
      const own = { scanner_rules: scanner_rules.filter((rule) => !others.includes(rule)) };
      await commit([put(TEMPLATE.at(id), nextVersion(template, own)), unchanged(RULE_OWNERS.at(), stored)]);
      return true;
    },
  } satisfies Suspect;
}

export async function librarySuspects(survey: Survey): Promise<Suspect[]> {
  const [item, markers] = [survey.stored(RULE_OWNERS.at()), survey.counts(TEMPLATE_MARKERS.at())];
  const stored = (item && (await decodeIfThere(RULE_OWNERS, item))) ?? {
    ...NO_RULE_OWNERS,
    version: Number(item?.version ?? 0),
  };
  const templates = survey.templatesWithRules.filter((template) => isShown(template, markers));
  const owners = rightOwners(templates, stored);

  const suspects: Suspect[] = templates.flatMap((template) => sharedRules(template, owners, stored));
  const wrong = Object.keys({ ...stored.owners, ...owners }).filter((key) => stored.owners[key] !== owners[key]);
  if (wrong.length > 0) {
    suspects.push({
      kind: 'scanner-rule',
      subject: nameOf(RULE_OWNERS.at()),
      detail: `the templates disagree with it about ${someOf(wrong.sort())}`,
      // Every change to a template's rules also changes this item, whose version therefore guards the repair.
      witness: [stored.version, owners],
      mend: mendWith([put(RULE_OWNERS.at(), nextVersion(stored, { owners }))]),
    });
  }
  return suspects;
}
