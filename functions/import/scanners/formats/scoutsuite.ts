import type { Level } from '../../../../shared/domain/levels.ts';
import { Backlog } from '../draft/backlog.ts';
import type { RuleText, Sighting } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostAt } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined } from '../draft/strings.ts';
import type { JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

const LEVELS: Record<string, Level> = { danger: 'high', warning: 'medium' };
/** An item is a path such as `ec2.regions.R.vpcs.V.security_groups.G.rules.…`, which starts with its resource's. */
const MOST_STEPS = 40;

/** The file is a script that assigns JSON to a variable. It is never run. */
export const SCRIPT_START = /^\s*scoutsuite_results\s*=/;

export const scoutsuite: JsonFormat = {
  name: 'scoutsuite',
  marks: ['last_run/ruleset_name', 'service_list', 'services/?/findings/?/flagged_items'],
  start(results) {
    const tool = results.of('scoutsuite', 'Scout Suite');
    const backlog = new Backlog();
    // A resource may come before or after the findings that point at it.
    const flagged: { rule: string; level: string; text: RuleText; items: string[] }[] = [];
    const names = new Map<string, string>();

    function noteResource(resource: Fields, keys: string[]): void {
      const name = resource.text('name');
      const label = resource.text('arn') || (name && `${name} (${keys.slice(1, -1).join('.')})`);
      if (label !== '') names.set(backlog.keep(keys.slice(1).join('.')), backlog.keep(label));
    }

    function sightingOf(item: string, account: string): Sighting {
      const steps = item.split('.', MOST_STEPS);
      const name = steps.map((_, index) => names.get(steps.slice(0, index + 1).join('.'))).findLast(Boolean) ?? item;
      return { host: hostAt(name.startsWith('arn:') ? name : joined(': ', account, name)), evidence: { output: item } };
    }

    return {
      'services/?/findings/?'(finding, keys) {
        if (!(Number(finding.text('flagged_items')) > 0)) return;
        const [rule = ''] = keys.slice(-1);
        const items = finding.texts('items');
        flagged.push(backlog.keep({ rule, level: finding.text('level'), text: textOf(finding), items }));
      },
      // Resources lie one, two or three collections deep.
      'services/?/?/?': noteResource,
      'services/?/?/?/?/?': noteResource,
      'services/?/?/?/?/?/?/?': noteResource,
      ''(report) {
        const account = report.text('account_id', 'aws_account_id');
        for (const { rule, level, text, items } of flagged.splice(0)) {
          const sightings =
            items.length > 0 ? items.map((item) => sightingOf(item, account)) : [{ host: hostAt(account) }];
          tool.add({ rule, severity: levelNamed(level, LEVELS), text: () => text, sightings });
        }
      },
    };
  },
};

function textOf(finding: Fields): RuleText {
  return {
    title: finding.text('description'),
    description: fromHtml(finding.text('rationale', 'description')),
    remediation: fromHtml(finding.text('remediation')),
    references: finding.texts('references'),
  };
}
