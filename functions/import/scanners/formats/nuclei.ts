import { firstCvss } from '../draft/cvss.ts';
import type { RuleText, Sighting } from '../draft/detection.ts';
import { prose } from '../draft/markdown.ts';
import { hostOfAddress, parseUrl } from '../draft/places.ts';
import { levelOfScoreOrName } from '../draft/severity.ts';
import { labelled } from '../draft/strings.ts';
import type { JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

export const nuclei: JsonFormat = {
  name: 'nuclei',
  marks: ['template-id', 'templateID', '*/template-id', '*/templateID'],
  isBlankReport: (document) => Array.isArray(document) && document.length === 0,
  start(results) {
    const tool = results.of('nuclei', 'Nuclei');
    const add = (result: Fields) => {
      // With `-matcher-status`, Nuclei also lists the templates that found nothing.
      if (result.text('matcher-status') === 'false') return tool.dismiss();
      tool.add({
        rule: result.text('template-id', 'templateID'),
        severity: levelOfScoreOrName(result.text('info/severity', 'severity') || 'unknown'),
        text: () => textOf(result),
        sightings: sightingsOf(result),
      });
    };
    return { '': add, '*': add };
  },
};

function textOf(result: Fields): RuleText {
  return {
    title: result.text('info/name', 'name'),
    description: prose(result.text('info/description')),
    risks: prose(result.text('info/impact')),
    remediation: prose(result.text('info/remediation')),
    cvss: firstCvss([result.text('info/classification/cvss-metrics'), result.text('info/classification/cvss-score')]),
    cves: result.texts('info/classification/cve-id', 'template-id', 'templateID'),
    cwes: result.texts('info/classification/cwe-id'),
    references: result.texts('info/reference'),
  };
}

const hostNameOf = (address: string) => (parseUrl(address) ?? parseUrl(`tcp://${address}`))?.hostname.toLowerCase();

function sightingsOf(result: Fields): Sighting[] {
  const scanned = result.text('host', 'url');
  const matched = result.text('matched-at', 'matched', 'host', 'url', 'path');
  const output = labelled({
    Matcher: result.text('matcher-name', 'matcher_name', 'extractor-name'),
    Extracted: result.texts('extracted-results', 'extracted_results').join(', '),
    Reproduce: result.text('curl-command'),
  });
  const sighting = {
    host: hostOfAddress(matched, matched.includes(result.text('ip')) ? '' : result.text('ip')),
    evidence: { output },
    exchanges: [{ request: result.text('request'), response: result.text('response') }],
  };
  // A template may follow a redirect, or ask a third party about the host that was scanned.
  return hostNameOf(scanned) === hostNameOf(matched) ? [sighting] : [{ host: hostOfAddress(scanned) }, sighting];
}
