import { decodeHTMLStrict } from 'entities';
import type { Level } from '../../../../shared/domain/levels.ts';
import { firstCvss } from '../draft/cvss.ts';
import type { RuleText, Sighting } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostOfAddress } from '../draft/places.ts';
import type { Results } from '../draft/results.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined, labelled, paragraphs } from '../draft/strings.ts';
import type { JsonFormat, XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { innerHtmlOf, linkTo } from './markup.ts';

// Each field has up to three names: in JSON, in the desktop edition's XML, and in the hosted edition's XML.
const ROOTS = [
  'netsparker',
  'invicti',
  'netsparker-enterprise',
  'netsparker-cloud',
  'invicti-enterprise',
  'acunetix-360',
];
const KNOWN = ['KnownVulnerabilities', 'knownvulnerabilities/*', 'known-vulnerabilities/*'];
const NOTES = ['ExtraInformation', 'extrainformation/info', 'extra-information/info', 'proofs/proof'];
const RATINGS = ['Cvss31', 'Cvss', 'Cvss40'].flatMap((version) => [
  `Classification/${version}`,
  `classification/${version.toUpperCase()}`,
  `classification/${version.toLowerCase()}`,
]);

const LEVELS: Record<string, Level> = { important: 'high', bestpractice: 'informational' };
const DISMISSED = ['falsepositive', 'fixedconfirmed', 'ignored'];

export const invictiXml: XmlFormat = {
  name: 'invicti',
  roots: ROOTS,
  start(results) {
    const add = adderFor(results);
    return Object.fromEntries([...ROOTS, 'vulnerabilities'].map((parent) => [`${parent}/vulnerability`, add]));
  },
};

export const invictiJson: JsonFormat = {
  name: 'invicti',
  marks: ['Target/ScanId', 'Target/Initiated', 'Vulnerabilities/*/Certainty', 'Vulnerabilities/*/RemedialProcedure'],
  shapes: { 'Vulnerabilities/*': (found) => found.texts('Type', 'Url', 'Severity').length === 3 },
  start: (results) => ({ 'Vulnerabilities/*': adderFor(results) }),
};

const squeezed = (words: string) => words.replaceAll(' ', '').toLowerCase();

function adderFor(results: Results) {
  const tool = results.of('invicti', 'Invicti');
  return (found: Fields) => {
    const states = squeezed(found.text('State', 'state')).split(',');
    if (states.some((state) => DISMISSED.includes(state))) return tool.dismiss();
    const known = KNOWN.flatMap((path) => found.all(path));
    tool.add({
      rule: found.text('Type', 'type'),
      severity: levelNamed(squeezed(found.text('Severity', 'severity')), LEVELS),
      variant: titleOf(found),
      text: () => textOf(found),
      cves: known.flatMap((advisory) => advisory.texts('*', '*/*')),
      sightings: [sightingOf(found, known)],
    });
  };
}

/** Older XML has only the type, such as `MissingXFrameOptionsHeader`. */
function titleOf(found: Fields): string {
  const words = found.text('Type', 'type').replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  return decodeHTMLStrict(found.text('Name', 'title', 'name')) || words;
}

function ratingOf(rating: Fields): [string, string] {
  const base = rating.all('score').find((score) => score.text('type') === 'Base');
  return [rating.text('Vector', 'vector'), base?.text('value') ?? rating.text('BaseScore/Value')];
}

function htmlOf(element: Fields): string {
  const inner = innerHtmlOf(element, htmlOf);
  if (element.name === 'br') return '<br>';
  return element.name === 'a' ? linkTo(element.text('@href'), inner) : `<${element.name}>${inner}</${element.name}>`;
}

/** Older XML holds its HTML as elements, with a blank left for the product's name. */
function htmlAt(found: Fields, ...paths: string[]): string {
  const [field] = paths.flatMap((path) => found.all(path));
  const html = field?.all('*').length ? innerHtmlOf(field, htmlOf) : found.text(...paths);
  return html.replaceAll('{PRODUCT}', 'Netsparker');
}

function textOf(found: Fields): RuleText {
  const markdownAt = (...paths: string[]) => fromHtml(htmlAt(found, ...paths));
  const links = [
    htmlAt(found, 'ExternalReferences', 'externalReferences', 'external-references'),
    htmlAt(found, 'RemedyReferences', 'remedyReferences', 'remedy-references'),
  ];
  return {
    title: titleOf(found),
    description: markdownAt('Description', 'description'),
    risks: markdownAt('Impact', 'impact'),
    remediation: paragraphs(
      markdownAt('RemedialProcedure', 'remedy', 'remedial-procedure'),
      markdownAt('RemedialActions', 'actionsToTake', 'remedial-actions'),
    ),
    cvss: firstCvss(...RATINGS.flatMap((path) => found.all(path).slice(0, 1)).map(ratingOf)),
    cwes: found.text('Classification/Cwe', 'classification/CWE', 'classification/cwe').split(/, ?/),
    references: links.map((html) => html.replaceAll("'", '"')),
  };
}

function sightingOf(found: Fields, known: Fields[]): Sighting {
  const parameter = found.text('vulnerableparameter');
  const notes = NOTES.flatMap((path) => found.all(path)).map((note) =>
    joined(
      ': ',
      note.text('Name', 'name', '@name', 'key'),
      note.text('Value', 'value', '@value') || note.content.trim(),
    ),
  );
  const advisories = known.map((advisory) =>
    joined(' ', advisory.text('Severity', 'severity'), advisory.text('references'), advisory.text('Title', 'title')),
  );
  const attack = labelled({ Parameter: parameter, Attack: found.text('vulnerableparametervalue') });
  return {
    host: hostOfAddress(found.text('Url', 'url'), parameter && `Parameter: ${parameter}`),
    evidence: {
      html: htmlAt(found, 'ProofOfConcept', 'proofOfConcept', 'proof-of-concept'),
      output: decodeHTMLStrict(paragraphs(attack, notes.join('\n'), advisories.join('\n'))),
    },
    exchanges: [
      {
        request: found.text('HttpRequest/Content', 'rawrequest', 'http-request/content'),
        response: found.text('HttpResponse/Content', 'rawresponse', 'http-response/content'),
      },
    ],
  };
}
