import { invalid, invalidFields } from '../domain/failure.ts';
import { inDigits } from '../domain/limits.ts';
import { NO_RULE_OWNERS, ownersWith, RULE_LIMITS, type RuleOwners, ruleKey } from '../domain/scanner-rules.ts';
import type { Template } from '../domain/template.ts';
import { nextVersion } from '../domain/versioned.ts';
import { RULE_OWNERS, TEMPLATE } from './kinds.ts';
import { read, readMany } from './table/read.ts';
import { put, type Write } from './table/writes.ts';

type Listing = Pick<Template, 'id' | 'scanner_rules'>;

const CLASHES_NAMED = 20;

export const loadRuleOwners = async (): Promise<RuleOwners> => (await read(RULE_OWNERS.at())) ?? NO_RULE_OWNERS;

/** All the rules are in one item, so of two writers that claim one at once, the second starts again and sees the first. */
export const claimWrite = (current: RuleOwners, templates: Listing[]): Write =>
  put(RULE_OWNERS.at(), nextVersion(current, { owners: ownersWith(current, templates) }));

async function assertFree({ owners }: RuleOwners, { id, scanner_rules }: Listing): Promise<void> {
  const clashes = scanner_rules
    .map((rule) => ({ rule, owner: owners[ruleKey(rule)] ?? id }))
    .filter(({ owner }) => owner !== id)
    .slice(0, CLASHES_NAMED);
  if (clashes.length === 0) return;
  const ids = [...new Set(clashes.map(({ owner }) => owner))];
  const templates = await readMany(ids.map((owner) => TEMPLATE.at(owner)));
  throw invalidFields({
    scanner_rules: clashes.map(({ rule, owner }) => {
      const title = templates[ids.indexOf(owner)]?.title;
      return `The rule ${rule} already belongs to template ${owner}${title ? `, "${title}"` : ''}.`;
    }),
  });
}

/** What must commit with a template whose rules change. It refuses rules that another template has. */
export async function ruleWrites(before: string[], after: Listing): Promise<Write[]> {
  if (before.join('\n') === after.scanner_rules.join('\n')) return [];
  const current = await loadRuleOwners();
  await assertFree(current, after);
  const count = Object.keys(current.owners).length - before.length + after.scanner_rules.length;
  if (count > RULE_LIMITS.inAll) {
    const limit = inDigits(RULE_LIMITS.inAll);
    throw invalid('scanner_rules', `The templates together must not have more than ${limit} scanner rules.`);
  }
  return [claimWrite(current, [after])];
}
