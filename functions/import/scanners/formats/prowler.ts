import type { RuleText } from '../draft/detection.ts';
import { fenced, prose, section } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import type { Results } from '../draft/results.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined, paragraphs } from '../draft/strings.ts';
import { toolMarkdown } from '../draft/wording.ts';
import type { CsvFormat, JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

// Each field is named as in OCSF, and then as in CSV.
const RESOURCE = ['RESOURCE_UID', 'RESOURCE_ARN', 'RESOURCE_ID', 'RESOURCE_NAME'];
const ACCOUNT = ['cloud/account/uid', 'ACCOUNT_UID', 'ACCOUNT_ID'];
const LINKS = [
  ...['remediation/references', 'unmapped/related_url', 'unmapped/additional_urls'],
  ...['RELATED_URL', 'REMEDIATION_RECOMMENDATION_URL', 'ADDITIONAL_URLS'],
];

export const prowlerCsv: CsvFormat = {
  name: 'prowler',
  columns: [['CHECK_ID'], ['STATUS'], ['STATUS_EXTENDED'], ['SEVERITY']],
  hasNamedRules: true,
  start: adderFor,
};

export const prowlerJson: JsonFormat = {
  name: 'prowler',
  marks: [],
  // Other tools write OCSF too.
  shapes: { '*': (result) => /prowler/i.test(result.text('metadata/product/name', 'finding_info/product_uid')) },
  start: (results) => ({ '*': adderFor(results) }),
};

function adderFor(results: Results) {
  const tool = results.of('prowler', 'Prowler');
  return (result: Fields): void => {
    const status = result.text('status_code', 'STATUS').toUpperCase();
    const isMuted = result.text('status') === 'Suppressed' || /^true$/i.test(result.text('MUTED'));
    if (isMuted || status === 'PASS' || status === 'MUTED') tool.dismiss();
    else if (status === 'MANUAL') results.warn('Checks that Prowler leaves to be done by hand make no finding.');
    else if (status !== 'FAIL') results.reject('A result has a status that is not PASS, FAIL or MANUAL.');
    if (isMuted || status !== 'FAIL') return;

    const description = joined(
      ', ',
      result.text(...ACCOUNT),
      result.text('resources/region', 'cloud/region', 'REGION'),
    );
    const resources = result.texts('resources/uid');
    const evidence = { text: result.text('status_detail', 'message', 'STATUS_EXTENDED') };
    tool.add({
      rule: result.text('metadata/event_code', 'CHECK_ID'),
      severity: levelNamed(result.text('severity')),
      text: () => textOf(result),
      sightings: (resources.length > 0 ? resources : [result.text(...RESOURCE, 'resources/name', ...ACCOUNT)]).map(
        (resource) => ({ host: hostAt(resource, { description }), evidence }),
      ),
    });
  };
}

/** Newer checks are written in Markdown. In older ones, a `*` is a wildcard. */
const markdownOf = (text: string) => (/\*\*\w[^*\n]{0,200}\*\*/.test(text) ? toolMarkdown(text) : prose(text));

function textOf(result: Fields): RuleText {
  const command = result.text('REMEDIATION_CODE_CLI', 'REMEDIATION_RECOMMENDATION_CODE_CLI');
  const check = result.text('finding_info/title', 'CHECK_TITLE').replace(/\.$/, '');
  return {
    // Newer titles state what should be so, as in "The bucket is encrypted", which a failure must not seem to claim.
    title: check === '' || /^(Ensure|Check|Avoid|Enable|Find) /.test(check) ? check : `Failed check: ${check}`,
    description: markdownOf(result.text('finding_info/desc', 'DESCRIPTION')),
    risks: markdownOf(result.text('risk_details', 'RISK')),
    remediation: paragraphs(
      markdownOf(result.text('remediation/desc', 'REMEDIATION_RECOMMENDATION_TEXT')),
      /^https?:/.test(command) ? '' : section('Command', fenced(command)),
    ),
    references: result.texts(...LINKS),
  };
}
