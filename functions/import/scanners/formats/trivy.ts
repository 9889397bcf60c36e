import { firstCvss } from '../draft/cvss.ts';
import type { Detection } from '../draft/detection.ts';
import { prose } from '../draft/markdown.ts';
import { codeAt, hostAt } from '../draft/places.ts';
import type { ToolResults } from '../draft/results.ts';
import { levelNamed } from '../draft/severity.ts';
import { joined, labelled } from '../draft/strings.ts';
import type { JsonFormat } from '../format.ts';
import { type Fields, isObject } from '../syntax/fields.ts';
import { Spool } from '../syntax/spool.ts';

export const trivy: JsonFormat = {
  name: 'trivy',
  marks: ['ArtifactName', 'ArtifactType', 'Results/*/Target', '*/Target', 'Resources/*/Results/*/Target'],
  isBlankReport: (document) => isObject(document) && ('ClusterName' in document || document.SchemaVersion === 2),
  discards: ['Results/*/Packages/*'],
  start(results) {
    const tool = results.of('trivy', 'Trivy');
    const spool = new Spool();
    const addTarget = (result: Fields) => addResult(tool, result, '', spool.drain());
    const addResource = (resource: Fields) => {
      const name = resource.texts('Namespace', 'Kind', 'Name').join('/');
      for (const result of resource.all('Results')) addResult(tool, result, name, result.all('Vulnerabilities'));
    };
    return {
      'Results/*/Vulnerabilities/*': spool.add,
      'Results/*': addTarget,
      // The oldest reports are a bare array of targets.
      '*/Vulnerabilities/*': spool.add,
      '*': addTarget,
      // A cluster's report lists its resources, under names that have changed from version to version.
      'Resources/*': addResource,
      'Findings/*': addResource,
      'Vulnerabilities/*': addResource,
      'Misconfigurations/*': addResource,
    };
  },
};

function addResult(tool: ToolResults, result: Fields, resource: string, vulnerabilities: Iterable<Fields>): void {
  const name = result.text('Target');
  const target = resource.endsWith(name) ? resource : joined(': ', resource, name);
  for (const found of vulnerabilities) tool.add(vulnerability(found, target));
  for (const found of result.all('Secrets')) tool.add(secret(found, target));
  for (const found of result.all('Licenses')) tool.add(licence(found, target));
  for (const found of result.all('Misconfigurations')) {
    if (['PASS', 'EXCEPTION'].includes(found.text('Status'))) tool.dismiss();
    else tool.add(misconfiguration(found, target));
  }
  // With `--show-suppressed`, what an ignore file or a VEX document has set aside.
  for (const _ of result.all('ExperimentalModifiedFindings')) tool.dismiss();
}

const severityOf = (found: Fields) => levelNamed(found.text('Severity') || 'unknown');

function vulnerability(found: Fields, target: string): Detection {
  const id = found.text('VulnerabilityID');
  const name = found.text('PkgName');
  const installed = joined(' ', name, found.text('InstalledVersion'));
  const fixed = found.text('FixedVersion');
  const output = labelled({
    Package: name,
    'Installed version': found.text('InstalledVersion'),
    'Fixed version': fixed,
    Path: found.text('PkgPath'),
    Status: found.text('Status'),
  });
  return {
    rule: id,
    severity: severityOf(found),
    text: () => ({
      title: found.text('Title').includes(id) ? found.text('Title') : joined(': ', id, found.text('Title', 'PkgName')),
      description: prose(found.text('Description')),
      cvss: cvssOf(found),
      cves: [id],
      cwes: found.texts('CweIDs'),
      references: found.texts('PrimaryURL', 'References'),
    }),
    fix: fixed && `Upgrade ${installed} to ${fixed}.`,
    sightings: [{ host: hostAt(joined(': ', target, installed)), evidence: { output } }],
  };
}

/** The rating of the source that gave the severity, else NVD's, else any. */
function cvssOf(found: Fields) {
  const sources = [found.text('SeveritySource'), 'nvd', '*'].flatMap((source) =>
    found.all(`CVSS/${source}`).slice(0, 20),
  );
  const ratings = ['V3', 'V40', 'V2'].flatMap((version) =>
    sources.map((source): [string, string] => [source.text(`${version}Vector`), source.text(`${version}Score`)]),
  );
  return firstCvss(...ratings);
}

const codeOf = (lines: Fields[]) => lines.map((line) => line.verbatim('Content')).join('\n');

function misconfiguration(found: Fields, target: string): Detection {
  return {
    rule: found.text('ID', 'AVDID'),
    severity: severityOf(found),
    text: () => ({
      title: found.text('Title'),
      description: prose(found.text('Description')),
      remediation: prose(found.text('Resolution')),
      references: found.texts('PrimaryURL', 'References'),
    }),
    sightings: [
      {
        host: codeAt(target, found.text('CauseMetadata/StartLine'), found.text('CauseMetadata/Resource')),
        evidence: { text: found.text('Message'), output: codeOf(found.all('CauseMetadata/Code/Lines')) },
      },
    ],
  };
}

function secret(found: Fields, target: string): Detection {
  return {
    rule: found.text('RuleID'),
    severity: severityOf(found),
    text: () => ({
      title: `Exposed secret: ${found.text('Title', 'RuleID')}`,
      description: prose(`Trivy found a secret of this kind: ${found.text('Title', 'RuleID')}.`),
    }),
    sightings: [{ host: codeAt(target, found.text('StartLine')), evidence: { output: found.verbatim('Match') } }],
  };
}

function licence(found: Fields, target: string): Detection {
  const name = found.text('Name');
  return {
    rule: name && `license:${name}`,
    severity: severityOf(found),
    text: () => ({
      title: `Licence: ${name}`,
      description: prose(`Trivy classes the licence ${name} as ${found.text('Category') || 'unknown'}.`),
      references: found.texts('Link'),
    }),
    sightings: [{ host: hostAt(joined(': ', found.text('FilePath') || target, found.text('PkgName'))) }],
  };
}
