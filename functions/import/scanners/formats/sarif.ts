import type { AffectedHost } from '../../../../shared/domain/finding.ts';
import type { Level } from '../../../../shared/domain/levels.ts';
import { LIMITS } from '../../../../shared/domain/limits.ts';
import { firstCvss, numberIn } from '../draft/cvss.ts';
import type { Detection, RuleText } from '../draft/detection.ts';
import { clip, prose } from '../draft/markdown.ts';
import { codeAt, hostOfAddress } from '../draft/places.ts';
import { levelNamed, levelOfScoreOrName } from '../draft/severity.ts';
import { oneLine } from '../draft/strings.ts';
import { ruleMessage, titleOfId, toolMarkdown } from '../draft/wording.ts';
import type { JsonFormat } from '../format.ts';
import { unknownFormat } from '../refusals.ts';
import { type Fields, isObject, JsonFields } from '../syntax/fields.ts';
import { Spool } from '../syntax/spool.ts';

const LEVELS: Record<string, Level> = { error: 'high', warning: 'medium', note: 'low' };
const NO_RULE = new JsonFields({});

interface Run {
  /** The rules of the driver, and those of each extension. */
  driverRules: Fields[];
  extensionRules: Fields[][];
  rulesById: Map<string, Fields>;
  artifacts: string[];
}

export const sarif: JsonFormat = {
  name: 'sarif',
  marks: ['runs/*/tool', 'runs/*/results/*/message'],
  isBlankReport: (document) => isObject(document) && 'runs' in document && document.version === '2.1.0',
  start(results) {
    // The tool and its rules may come after the results.
    const waiting = new Spool();
    return {
      'runs/*/results/*': waiting.add,
      'runs/*'(record) {
        const name = record.text('tool/driver/name');
        if (name === '') throw unknownFormat('A run does not name its tool as SARIF 2.1.0 requires.');
        if (record.texts('invocations/executionSuccessful').includes('false')) {
          results.warn(`${name} says that it did not run successfully, so results may be missing.`);
        }
        const tool = results.of(`sarif:${name}`, name);
        const run = runOf(record);
        for (const result of waiting.drain()) {
          if (isDismissed(result)) tool.dismiss();
          else tool.add(detectionOf(result, run));
        }
      },
    };
  },
};

function isDismissed(result: Fields): boolean {
  const isInForce = (suppression: Fields) => ['', 'accepted'].includes(suppression.text('status', 'state'));
  return (
    ['pass', 'notApplicable'].includes(result.text('kind')) ||
    result.text('baselineState') === 'absent' ||
    result.all('suppressions').some(isInForce)
  );
}

function runOf(run: Fields): Run {
  const driverRules = run.all('tool/driver/rules');
  const extensionRules = run.all('tool/extensions').map((extension) => extension.all('rules'));
  return {
    driverRules,
    extensionRules,
    rulesById: new Map([...extensionRules.flat(), ...driverRules].map((rule) => [rule.text('id'), rule])),
    artifacts: run.all('artifacts').map((artifact) => artifact.text('location/uri')),
  };
}

const itemAt = <Item>(items: Item[], index: string) => (index === '' ? undefined : items[Number(index)]);

function detectionOf(result: Fields, run: Run): Detection {
  const ruleId = result.text('ruleId', 'rule/id');
  const rules = itemAt(run.extensionRules, result.text('rule/toolComponent/index')) ?? run.driverRules;
  const rule = run.rulesById.get(ruleId) ?? itemAt(rules, result.text('ruleIndex', 'rule/index')) ?? NO_RULE;
  const message = messageOf(result, rule);
  // A tool that has no rule ids tells its results apart only by their messages.
  const id = ruleId || rule.text('id') || message;
  const score = result.text('properties/security-severity') || rule.text('properties/security-severity');
  const isFailure = ['', 'fail'].includes(result.text('kind'));
  const level = result.text('level') || (isFailure ? rule.text('defaultConfiguration/level') || 'warning' : 'none');
  // Some tools repeat the rule's description in every result.
  const remark = message === rule.text('fullDescription/text') ? '' : message;
  const sightings = result.all('locations').map((location, index) => ({
    host: hostOf(location, run),
    evidence: {
      text: index === 0 ? remark : '',
      output: location.verbatim('physicalLocation/region/snippet/text', 'physicalLocation/contextRegion/snippet/text'),
    },
  }));
  return {
    rule: id,
    severity: levelOfScoreOrName(score) ?? levelNamed(level, LEVELS),
    score: numberIn(score),
    text: () => textOf(rule, { id, message, score }),
    sightings: sightings.length > 0 ? sightings : [{ host: undefined, evidence: { text: remark } }],
  };
}

/** Fills in `{0}`, and drops links that lead to other locations in the log. */
function messageOf(result: Fields, rule: Fields): string {
  const template =
    result.text('message/text', 'message/markdown') ||
    rule.text(`messageStrings/${result.text('message/id')}/text`).slice(0, 10_000);
  const values = result.all('message/arguments');
  let room = LIMITS.descriptionBytes;
  const filled = clip(template).replace(/\{(\d{1,3})\}/g, (placeholder, index) => {
    const argument = values[Number(index)]?.content ?? placeholder;
    room -= argument.length;
    return room < 0 ? placeholder : argument;
  });
  return filled.replace(/\[([^[\]]{1,200})\]\(\d+\)/g, '$1');
}

function hostOf(location: Fields, run: Run): AffectedHost | undefined {
  const artifact = itemAt(run.artifacts, location.text('physicalLocation/artifactLocation/index'));
  const path = location.text('physicalLocation/artifactLocation/uri') || artifact || '';
  const line = location.text('physicalLocation/region/startLine');
  const name = location.text('logicalLocations/fullyQualifiedName', 'logicalLocations/name');
  if (/^https?:/.test(path)) return hostOfAddress(path, name);
  return path === '' ? codeAt(name, '') : codeAt(path, line, name);
}

function titleOf(rule: Fields, id: string): string {
  const short = rule.text('shortDescription/text');
  if (short === `Semgrep Finding: ${id}`) return titleOfId(id);
  // Some tools put a whole paragraph in the short description.
  return short.length > 0 && short.length <= 200 ? short : rule.text('name') || id;
}

function textOf(rule: Fields, { id, message, score }: { id: string; message: string; score: string }): RuleText {
  const short = rule.text('shortDescription/text');
  const full = rule.text('fullDescription/text') || short || message;
  const help = toolMarkdown(rule.text('help/markdown')) || prose(rule.text('help/text'));
  const tags = rule.texts('properties/tags');
  return {
    title: oneLine(titleOf(rule, id), LIMITS.nameCharacters).replace(/\.$/, ''),
    description: ruleMessage(full),
    remediation: rule.text('help/text') === full ? '' : help,
    cvss: firstCvss([
      rule.text('properties/cvssV3_vector', 'properties/cvss'),
      numberIn(score) === undefined ? rule.text('properties/cvssv3_baseScore', 'properties/cvssV3_baseScore') : score,
    ]),
    cves: [id, ...tags],
    cwes: [
      ...tags.filter((tag) => !/^\d+$/.test(tag)),
      ...rule.texts('properties/cwe'),
      ...cweRelationsOf(rule),
      short,
    ],
    references: rule.texts('helpUri'),
  };
}

function cweRelationsOf(rule: Fields): string[] {
  const targets = rule.all('relationships/target').filter((target) => target.text('toolComponent/name') === 'CWE');
  return targets.map((target) => target.text('id'));
}
