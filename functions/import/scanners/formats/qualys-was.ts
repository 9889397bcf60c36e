import { firstCvss } from '../draft/cvss.ts';
import type { Exchange, RuleText, Sighting } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostOfAddress } from '../draft/places.ts';
import { joined, labelled, paragraphs } from '../draft/strings.ts';
import type { XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { decodedAt } from './base64.ts';
import { QualysResults } from './qualys-results.ts';

/** Qualys Web Application Scanning. It is a tool of its own: a host scan does not speak for what it finds. */
export const qualysWas: XmlFormat = {
  name: 'qualys',
  roots: ['WAS_SCAN_REPORT', 'WAS_WEBAPP_REPORT'],
  start(results) {
    const tool = new QualysResults(results, 'qualys-was', 'Qualys WAS');
    const add = (result: Fields) =>
      tool.add(result, result.text('SEVERITY') || undefined, {
        rule: result.text('QID'),
        sightings: [sightingOf(result)],
      });
    return {
      'VULNERABILITY_LIST/VULNERABILITY': add,
      'SENSITIVE_CONTENT_LIST/SENSITIVE_CONTENT': add,
      'INFORMATION_GATHERED_LIST/INFORMATION_GATHERED': add,
      'QID_LIST/QID': (entry) => tool.describe(entry, () => textOf(entry)),
      '': () => tool.warnOfUnrated(),
    };
  },
};

function sightingOf(result: Fields): Sighting {
  const parameter = result.text('PARAM');
  const payloads = result.texts('PAYLOADS/PAYLOAD/PAYLOAD').filter((payload) => payload !== 'N/A');
  const attack = labelled({ Parameter: parameter, Payload: payloads.join('\n') });
  return {
    host: hostOfAddress(result.text('URL'), parameter && `Parameter: ${parameter}`),
    evidence: { output: paragraphs(attack, decodedAt(result, 'DATA')) },
    exchanges: result.all('PAYLOADS/PAYLOAD').map(exchangeOf),
  };
}

function exchangeOf(payload: Fields): Exchange {
  const line = joined(' ', payload.text('REQUEST/METHOD'), payload.text('REQUEST/URL'));
  const headers = payload
    .all('REQUEST/HEADERS/HEADER')
    .map((header) => `${header.text('key')}: ${header.text('value')}`);
  return {
    request: paragraphs(joined('\n', line, headers.join('\n')), decodedAt(payload, 'REQUEST/BODY')),
    response: decodedAt(payload, 'RESPONSE/CONTENTS'),
  };
}

function textOf(entry: Fields): RuleText {
  return {
    title: entry.text('TITLE'),
    description: fromHtml(entry.text('DESCRIPTION')),
    risks: fromHtml(entry.text('IMPACT')),
    remediation: fromHtml(entry.text('SOLUTION')),
    cvss: firstCvss(['', entry.text('CVSS_V3/BASE')], ['', entry.text('CVSS_BASE')]),
    cves: entry.texts('TITLE', 'CVE_ID'),
    cwes: entry.texts('CWE'),
  };
}
