import type { Level } from '../../../../shared/domain/levels.ts';
import { firstCvss } from '../draft/cvss.ts';
import type { Detection, RuleText } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { prose } from '../draft/markdown.ts';
import { hostAt } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { firstSentence } from '../draft/wording.ts';
import type { JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { type Entry, inventoryOf } from './mobsf-inventory.ts';

const LEVELS: Record<string, Level> = { warning: 'medium' };
const PASSED = ['good', 'secure', 'suppressed'];

export const mobsf: JsonFormat = {
  name: 'mobsf',
  marks: [
    'main_activity',
    'bundle_url_types',
    'certificate_analysis',
    'manifest_analysis',
    'ats_analysis',
    'macho_analysis',
  ],
  discards: ['strings/*', 'strings/?/*', 'files/*', 'urls/*', 'android_api/?', 'ios_api/?', 'behaviour/?'],
  start(results) {
    const tool = results.of('mobsf', 'MobSF');
    return {
      ''(report) {
        const app = hostAt(report.text('package_name', 'bundle_id', 'file_name'), {
          description: report.text('app_name'),
        });
        for (const read of [ofCertificate, ofManifest, ofNetwork, ofCode, ofBinary, inventoryOf]) {
          for (const entry of read(report)) {
            if (PASSED.includes(entry.rating)) tool.dismiss();
            else tool.add(detectionOf(entry, app));
          }
        }
      },
    };
  },
};

function detectionOf({ rule, rating, text, output, files = [] }: Entry, app: ReturnType<typeof hostAt>): Detection {
  const places = files.map((file) => ({ host: hostAt(file.name, { description: `Lines: ${file.content}` }) }));
  return {
    rule,
    severity: levelNamed(rating, LEVELS),
    variant: text.title,
    text: () => text,
    sightings: places.length > 0 ? places : [{ host: app, evidence: { output } }],
  };
}

/** The entries of a section that have a field. In older versions, a section is the bare list. */
const entriesAt = (report: Fields, paths: string[], field: string) =>
  paths.flatMap((path) => report.all(path)).filter((entry) => entry.text(field) !== '');

function ofCertificate(report: Fields): Entry[] {
  const entries = report.all('certificate_analysis/certificate_findings').map((entry) => {
    const [rating = '', description = '', title = firstSentence(description)] = entry.texts('*');
    return { rule: title, rating, text: { title, description: prose(description) } };
  });
  // That an app is signed at all is no finding.
  return entries.filter(({ rating }) => rating !== 'info');
}

function ofManifest(report: Fields): Entry[] {
  return entriesAt(report, ['manifest_analysis/manifest_findings', 'manifest_analysis'], 'title').map((entry) => {
    const lines = entry
      .text('title')
      .replace(/<\/?strong>/g, '')
      .split(/<\/?br ?\/?>/)
      .map((line) => line.trim());
    // The title names one component, and the finding is for all of them.
    const title = (lines[0] ?? '').replace(/ \([\w$]*\.[\w$.]*\)/, '').replace(/\.$/, '');
    return {
      rule: entry.text('rule') || title,
      rating: entry.text('severity', 'stat'),
      text: { title, description: fromHtml(entry.text('description', 'desc')) },
      output: lines.join(' '),
    };
  });
}

function ofNetwork(report: Fields): Entry[] {
  const paths = ['network_security/network_findings', 'network_security', 'ats_analysis/ats_findings', 'ats_analysis'];
  return entriesAt(report, paths, 'severity').map((entry) => ({
    rule: entry.text('issue', 'description'),
    rating: entry.text('severity'),
    text: {
      title: entry.text('issue') || firstSentence(entry.text('description')),
      description: prose(entry.text('description')),
    },
    output: entry
      .texts('scope')
      .map((scope) => `Scope: ${scope}`)
      .join('\n'),
  }));
}

function textOf(title: string, description: string, rule: Fields): RuleText {
  return {
    title,
    description: prose(description),
    cvss: firstCvss(['', rule.text('cvss')]),
    cwes: rule.texts('cwe'),
    references: rule.texts('ref'),
  };
}

function ofCode(report: Fields): Entry[] {
  return entriesAt(report, ['code_analysis/findings/*', 'code_analysis/*'], 'metadata/severity').map((entry) => {
    const [rule = entry] = entry.all('metadata');
    const description = rule.text('description');
    const text = textOf(firstSentence(description), description, rule);
    return { rule: entry.name, rating: rule.text('severity'), text, files: entry.all('files/*') };
  });
}

function ofBinary(report: Fields): Entry[] {
  return entriesAt(report, ['binary_analysis/findings/*', 'binary_analysis/*'], 'detailed_desc').map((entry) => ({
    rule: entry.name,
    rating: entry.text('severity'),
    // The name of each function ends in a line break.
    text: textOf(entry.name, entry.text('detailed_desc').replaceAll('\n', ''), entry),
  }));
}
