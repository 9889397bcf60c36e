import { pick } from '../../shared/domain/collections.ts';
import type { AffectedHost, Finding } from '../../shared/domain/finding.ts';
import { SHARED_TEXT_FIELDS } from '../../shared/domain/finding-fields.ts';
import { type Risk, riskOf } from '../../shared/domain/levels.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** SARIF has three levels for our five. Code scanning tools tell the rest by `security-severity`, in CVSS's bands. */
const SEVERITIES: Record<Risk, { level: string; score: string }> = {
  Critical: { level: 'error', score: '9.5' },
  High: { level: 'error', score: '8.0' },
  Medium: { level: 'warning', score: '5.5' },
  Low: { level: 'note', score: '2.0' },
  Informational: { level: 'note', score: '0.0' },
};

/**
 * A SARIF 2.1.0 log in which each finding is a result with a rule of its own. The rules follow the results, so that
 * only a title and a risk are held for each finding.
 */
export async function* findingsSarif(findings: AsyncIterable<Finding>, version: string): AsyncIterable<string> {
  const rules: { id: string; title: string; risk: Risk }[] = [];

  yield `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[{"results":[`;
  for await (const finding of findings) {
    yield inList(resultOf(finding, rules.length), rules.length);
    rules.push({ id: finding.uuid, title: finding.title, risk: riskOf(finding) });
  }

  yield `\n],"tool":{"driver":{"name":"Assay","version":${JSON.stringify(version)},"rules":[`;
  for (const [index, { id, title, risk }] of rules.entries()) yield inList(ruleOf(id, title, risk), index);
  yield '\n]}}}]}\n';
}

const inList = (item: object, index: number) => `${index === 0 ? '' : ','}\n${JSON.stringify(item)}`;

/** In a message, a single brace starts a placeholder. */
const messageOf = (text: string) => ({ text: text.replace(/[{}]/g, '$&$&') });

function ruleOf(id: string, title: string, risk: Risk) {
  const { level, score } = SEVERITIES[risk];
  return {
    id,
    shortDescription: messageOf(title),
    defaultConfiguration: { level },
    properties: { tags: ['security'], 'security-severity': score },
  };
}

const OTHER_TEXTS = SHARED_TEXT_FIELDS.filter((field) => field !== 'description');

function resultOf(finding: Finding, ruleIndex: number) {
  const { uuid, number, title, description, impact, probability, cvss, cvss_score } = finding;
  const { status, remediation_stage, due_date, extra_fields } = finding;
  const risk = riskOf(finding);
  const rating = { risk, impact, probability, cvss, cvss_score };
  const progress = { status, remediation_stage, due_date };
  return {
    ruleId: uuid,
    ruleIndex,
    guid: uuid,
    level: SEVERITIES[risk].level,
    message: messageOf(description === null ? title : `${title}\n\n${description}`),
    locations: finding.affected_hosts.map(locationOf),
    fingerprints: { 'assayFinding/v1': uuid },
    properties: { number, title, ...rating, ...progress, ...pick(finding, OTHER_TEXTS), extra_fields },
  };
}

function locationOf({ endpoint, port, protocol, description }: AffectedHost) {
  return {
    physicalLocation: physicalLocationOf(endpoint),
    logicalLocations: [{ name: endpoint }],
    message: description === null ? undefined : messageOf(description),
    properties: { port, protocol },
  };
}

const URL_PARTS = /^(?<origin>[a-z][a-z\d+.-]*:\/\/(?:[\w.~-]*|\[[\da-f:.]+\])(?::\d+)?)(?<rest>[/?#].*)?$/is;

/** With a folder and an extension, so that neither `example.com/login.php` nor `10.0.0.0/8` is one. */
const FILE_PATH = /^(?<path>(?:\.{0,2}[\w-]*)[/\\][^:?#]*\.\w+)(?::(?<line>[1-9]\d{0,8}))?$/;

/** Only a URL or a file has one: a host name or a network is no artifact. */
function physicalLocationOf(endpoint: string) {
  const { origin, rest = '' } = URL_PARTS.exec(endpoint)?.groups ?? {};
  if (origin !== undefined) {
    const [resource = '', ...fragment] = rest.split('#');
    const parts = fragment.length === 0 ? [resource] : [resource, fragment.join('#')];
    return { artifactLocation: { uri: origin + parts.map(escapedForUri).join('#') } };
  }

  const { path, line } = FILE_PATH.exec(endpoint)?.groups ?? {};
  if (path === undefined) return undefined;
  return {
    artifactLocation: { uri: escapedForUri(path.replaceAll('\\', '/')) },
    region: line === undefined ? undefined : { startLine: Number(line) },
  };
}

/** Escapes what RFC 3986 forbids, and leaves what is escaped already. `encodeURI` throws on half a surrogate pair. */
function escapedForUri(text: string): string {
  const escaped = (character: string) => Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
  return text.replace(/%(?![\da-fA-F]{2})|[^\w\-.~!$&'()*+,;=:@/?%]/gu, escaped);
}
