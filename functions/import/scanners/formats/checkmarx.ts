import { decodeHTMLStrict } from 'entities';
import { firstCvss } from '../draft/cvss.ts';
import type { Detection } from '../draft/detection.ts';
import { prose, section } from '../draft/markdown.ts';
import { codeAt, hostAt } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined, labelled, paragraphs } from '../draft/strings.ts';
import { advisoryTitle } from '../draft/wording.ts';
import type { JsonFormat, XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

const NOT_EXPLOITABLE = '1';

const titleOf = (query: string) => query.replaceAll('_', ' ');
/** Checkmarx One starts a path with a slash, and CxSAST does not. */
const pathOf = (file: string) => file.replace(/^\//, '');

export const checkmarxXml: XmlFormat = {
  name: 'checkmarx',
  roots: ['CxXMLResults'],
  start(results) {
    const tool = results.of('checkmarx', 'Checkmarx');
    return {
      'Query/Result'(result) {
        const isFalsePositive = /^true$/i.test(result.text('@FalsePositive'));
        if (isFalsePositive || result.text('@state') === NOT_EXPLOITABLE) return tool.dismiss();
        const query = result.text('../@name');
        const steps = result.all('Path/PathNode').map((node) => {
          const place = node.texts('FileName', 'Line').join(':');
          return joined('  ', place, node.text('Snippet/Line/Code', 'Name').slice(0, 300));
        });
        tool.add({
          rule: query,
          severity: levelNamed(result.text('@Severity', '../@Severity')),
          text: () => ({ title: titleOf(query), description: descriptionOf(result), cwes: result.texts('../@cweId') }),
          sightings: [
            {
              host: codeAt(pathOf(result.text('@FileName')), result.text('@Line')),
              evidence: { output: [...new Set(steps)].join('\n') },
            },
          ],
        });
      },
    };
  },
};

/** The XML has no text about a query, but it has the standards under which the query falls. */
function descriptionOf(result: Fields): string {
  const standards = result
    .text('../@categories')
    .split(/,(?=[^\s,;][^,;]{0,100};)/)
    .filter(Boolean);
  return paragraphs(
    prose(
      `The code matches Checkmarx's query "${titleOf(result.text('../@name'))}". The evidence shows each path through it.`,
    ),
    section('Standards', prose(standards.map((standard) => `- ${standard.replace(';', ': ')}`).join('\n'))),
  );
}

const isEmptyPage = (page: Fields) =>
  page.text('totalCount') !== '' &&
  page.all('*').some(({ name }) => name === 'results') &&
  page.all('results').length === 0;

export const checkmarxJson: JsonFormat = {
  name: 'checkmarx',
  marks: ['results/*/similarityId', 'results/*/data/queryName', 'results/*/data/packageIdentifier'],
  shapes: { '': isEmptyPage },
  start(results) {
    const tool = results.of('checkmarx', 'Checkmarx');
    let count = 0;
    return {
      'results/*'(result) {
        count += 1;
        if (result.text('state') === 'NOT_EXPLOITABLE' || result.text('status') === 'FIXED') return tool.dismiss();
        const query = result.text('data/queryName', 'data/ruleName');
        const severity = levelNamed(result.text('severity'));
        tool.add({ severity, ...(query === '' ? ofPackage(result) : ofQuery(result, query)) });
      },
      ''(page) {
        const total = Number(page.text('totalCount'));
        if (total > count) results.markPartial(`The file has only ${count} of the scan's ${total} results.`);
      },
    };
  },
};

function ofQuery(result: Fields, query: string): Omit<Detection, 'severity'> {
  const steps = result
    .all('data/nodes')
    .map((node) => `${pathOf(node.text('fileName'))}:${node.text('line')}  ${node.text('name')}`);
  const setting = labelled({ Found: result.text('data/value'), Expected: result.text('data/expectedValue') });
  const file = result.text('data/fileName', 'data/filename', 'data/nodes/fileName');
  return {
    rule: query,
    text: () => ({
      title: titleOf(query),
      description: prose(decodeHTMLStrict(result.text('description', 'data/ruleDescription'))),
      remediation: prose(result.text('data/remediation')),
      cwes: result.texts('vulnerabilityDetails/cweId'),
    }),
    sightings: [
      {
        host: codeAt(pathOf(file), result.text('data/line', 'data/nodes/line')),
        evidence: { output: paragraphs(setting, [...new Set(steps)].join('\n')) },
      },
    ],
  };
}

function ofPackage(result: Fields): Omit<Detection, 'severity'> {
  const id = result.text('id');
  const name =
    result.text('data/packageIdentifier') || result.texts('data/packageName', 'data/packageVersion').join(' ');
  const fixed = result.text('data/recommendedVersion');
  return {
    rule: id,
    text: () => ({
      title: advisoryTitle(id, result.text('data/packageName', 'data/packageIdentifier')),
      description: prose(result.text('description')),
      cvss: firstCvss(['', result.text('vulnerabilityDetails/cvssScore')]),
      cves: result.texts('id', 'vulnerabilityDetails/cveName'),
      cwes: result.texts('vulnerabilityDetails/cweId'),
      references: result.texts('data/packageData/url'),
    }),
    fix: fixed && `Upgrade ${name} to ${fixed}.`,
    sightings: [{ host: hostAt(joined(': ', result.texts('data/imageName', 'data/imageTag').join(':'), name)) }],
  };
}
