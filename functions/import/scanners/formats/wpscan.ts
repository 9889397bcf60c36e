import type { Level } from '../../../../shared/domain/levels.ts';
import { firstCvss } from '../draft/cvss.ts';
import type { Detection } from '../draft/detection.ts';
import { prose } from '../draft/markdown.ts';
import { hostOfAddress } from '../draft/places.ts';
import { levelOfScore } from '../draft/severity.ts';
import { joined, labelled } from '../draft/strings.ts';
import type { JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

/** Other types are informational, and take WPScan's own words. */
const EXPOSURES = new Map<string, [Level, title: string, remediation: string]>([
  ['headers', ['informational', 'Response headers describe the server', 'Remove headers that visitors do not need.']],
  ['backup_db', ['high', 'A folder of database backups is exposed', 'Move the backups out of the web root.']],
  ['upload_sql_dump', ['high', 'A database dump is exposed', 'Move the dump out of the web root.']],
  ['tmm_db_migrate', ['high', 'A database migration file is exposed', 'Move the file out of the web root.']],
  ['debug_log', ['medium', 'The WordPress debug log is exposed', 'Remove the log, and turn off `WP_DEBUG_LOG`.']],
  ['duplicator_installer_log', ['medium', "Duplicator's installer log is exposed", 'Remove the log.']],
  ['emergency_pwd_reset_script', ['medium', 'A password reset script is exposed', 'Remove the script.']],
  ['search_replace_db2', ['high', 'A script that edits the database is exposed', 'Remove the script.']],
  ['full_path_disclosure', ['low', "An error page shows the server's paths", 'Do not show errors to visitors.']],
  ['upload_directory_listing', ['low', 'The uploads folder can be listed', 'Turn off directory listings.']],
]);

/** Objects whose keys are what was found. */
const LISTS: [member: string, Level, title: string, remediation: string][] = [
  ['users', 'low', 'WordPress user names can be listed', 'Restrict author archives and the users route of the API.'],
  ['config_backups', 'high', 'A copy of wp-config.php is exposed', 'Remove it, and change the secrets in it.'],
  ['db_exports', 'high', 'A database export is exposed', 'Remove it, and change the secrets in it.'],
  [
    'password_attack',
    'high',
    'WordPress passwords were guessed',
    'Change these passwords, and limit sign-in attempts.',
  ],
];

type Found = Detection & { isUnrated?: boolean };

export const wpscan: JsonFormat = {
  name: 'wpscan',
  marks: ['start_memory', 'interesting_findings', 'scan_aborted'],
  start(results) {
    const tool = results.of('wpscan', 'WPScan');
    const addAll = (detections: Iterable<Found>) => {
      for (const { isUnrated, ...detection } of detections) {
        if (isUnrated)
          results.warn('WPScan gave some vulnerabilities no score. They are rated medium, so review them.');
        tool.add(detection);
      }
    };
    const addExtension = (kind: string) => (extension: Fields) => {
      for (const one of [extension, ...extension.all('parents')]) addAll(ofExtension(one, kind));
    };
    return {
      main_theme: addExtension('theme'),
      'themes/?': addExtension('theme'),
      'plugins/?': addExtension('plugin'),
      ''(scan) {
        const reason = scan.text('scan_aborted', 'not_fully_configured');
        if (reason !== '') results.markPartial(`The scan did not finish: ${reason}`);
        if (scan.text('vuln_api/error', 'vuln_api/http_error') !== '') {
          results.markPartial(
            'WPScan could not look up vulnerabilities, so the file may lack them. It needs an API token.',
          );
        }
        addAll(ofCore(scan));
        addAll(ofSite(scan));
      },
    };
  },
};

function vulnerability(found: Fields, url: string, name: string, version: string): Found {
  const [title, fixed, score] = [found.text('title'), found.text('fixed_in'), found.text('cvss/score')];
  const page = found.text('references/wpvulndb');
  return {
    rule: page || title,
    severity: levelOfScore(score) ?? 'medium',
    isUnrated: levelOfScore(score) === undefined,
    text: () => ({
      title,
      description: prose(`The site runs ${name}, which has this known vulnerability: ${title}.`),
      remediation: prose(
        fixed ? `Update ${name} to ${fixed} or later.` : `No fix is known. Remove or replace ${name}.`,
      ),
      cvss: firstCvss([found.text('cvss/vector'), score]),
      cves: found.texts('references/cve').map((number) => `CVE-${number}`),
      references: [...found.texts('references/url'), page && `https://wpscan.com/vulnerability/${page}`],
    }),
    sightings: [
      {
        host: hostOfAddress(url),
        evidence: { text: version ? `Version found: ${version}` : 'The version was not found, so this may not apply.' },
      },
    ],
  };
}

function* ofExtension(extension: Fields, kind: string): Iterable<Found> {
  const [slug, url, version] = [extension.text('slug'), extension.text('location'), extension.text('version/number')];
  const name = `the ${kind} ${slug}`;
  for (const found of extension.all('vulnerabilities')) yield vulnerability(found, url, name, version);
  if (extension.text('outdated') !== 'true') return;
  const output = labelled({ 'Version found': version, 'Latest version': extension.text('latest_version') });
  yield {
    rule: `outdated:${slug}`,
    severity: 'low',
    text: () => ({
      title: `The WordPress ${kind} ${slug} is out of date`,
      description: prose(`The site runs an old version of ${name}, which may lack security fixes.`),
      remediation: prose(`Update ${name}.`),
    }),
    sightings: [{ host: hostOfAddress(url), evidence: { output } }],
  };
}

function* ofCore(scan: Fields): Iterable<Found> {
  const [url, version, status] = [scan.text('target_url'), scan.text('version/number'), scan.text('version/status')];
  for (const found of scan.all('version/vulnerabilities')) yield vulnerability(found, url, 'WordPress', version);
  if (status !== 'insecure' && status !== 'outdated') return;
  const output = labelled({ 'Version found': version, Released: scan.text('version/release_date') });
  yield {
    rule: 'outdated:wordpress',
    severity: status === 'insecure' ? 'medium' : 'low',
    text: () => ({
      title: 'WordPress is out of date',
      description: prose(`The site runs WordPress ${version}, which WPScan rates as ${status}.`),
      remediation: 'Update WordPress, and turn on its automatic security updates.',
    }),
    sightings: [{ host: hostOfAddress(url), evidence: { output } }],
  };
}

function* ofSite(scan: Fields): Iterable<Found> {
  const site = scan.text('target_url');
  for (const found of scan.all('interesting_findings')) {
    const [type, summary] = [found.text('type'), found.text('to_s')];
    const [severity = 'informational', title = summary.replace(/: https?:.*/, ''), remediation] =
      EXPOSURES.get(type) ?? [];
    const output = joined('\n', summary, found.texts('interesting_entries').join('\n'));
    yield {
      rule: type,
      severity,
      text: () => ({ title, description: prose(`${title}.`), remediation, references: found.texts('references/url') }),
      sightings: [{ host: hostOfAddress(found.text('url') || site), evidence: { output } }],
    };
  }
  for (const [rule, severity, title, remediation] of LISTS) {
    const output = scan
      .all(`${rule}/*`)
      .map(({ name }) => name)
      .join('\n');
    if (output === '') continue;
    const text = () => ({ title, description: `${title}. The evidence has the names.`, remediation });
    yield { rule, severity, text, sightings: [{ host: hostOfAddress(site), evidence: { output } }] };
  }
}
