import type { RuleText } from '../draft/detection.ts';
import { joined } from '../draft/strings.ts';
import type { Fields } from '../syntax/fields.ts';

/** A result from any section of MobSF's report. */
export interface Entry {
  rule: string;
  /** In MobSF's words, or a level. */
  rating: string;
  text: RuleText;
  output?: string;
  /** Each is named by its path, and holds its line numbers. */
  files?: Fields[];
}

const isBad = (check: Fields) => ['high', 'warning'].includes(check.text('severity'));
const where = (items: Fields[], field: string, value: string) => items.filter((item) => item.text(field) === value);

function weakBinaries(report: Fields): string[] {
  const binaries = ['macho_analysis', 'binary_analysis', 'dylib_analysis', 'framework_analysis'];
  return binaries
    .flatMap((path) => report.all(path))
    .flatMap((binary) =>
      binary
        .all('*')
        .filter((check) => isBad(check) && check.text('description') !== '')
        .map((check) => joined(': ', binary.text('name'), check.name, check.text('description'))),
    );
}

/** Older versions say whether a database is open, and newer ones rate each check. */
const openFirebase = (report: Fields) =>
  report
    .all('firebase_urls')
    .filter((check) => check.text('open') === 'true' || check.text('severity') === 'high')
    .map((check) => check.text('url', 'description'));

const LISTS: (Omit<Entry, 'output'> & { linesOf(report: Fields): string[] })[] = [
  {
    rule: 'secrets',
    rating: 'medium',
    text: {
      title: 'The app may hold hard-coded secrets',
      description: 'The app has strings that look like secrets. Anyone who has the app can read them.',
      remediation: 'Keep secrets on a server, and replace any that were shipped.',
      cwes: ['CWE-798'],
    },
    linesOf: (report) => report.texts('secrets'),
  },
  {
    rule: 'open-firebase',
    rating: 'high',
    text: {
      title: "The app's Firebase database is open",
      description: 'The database answers requests from anyone, without a sign-in.',
      remediation: 'Set security rules that give each user only their own data.',
    },
    linesOf: openFirebase,
  },
  {
    rule: 'malicious-domains',
    rating: 'high',
    text: {
      title: 'The app names a domain that is known for malware',
      description: "A domain in the app is on one of MobSF's lists of malicious domains.",
      remediation: 'Find out which code uses the domain, and remove it.',
    },
    linesOf: (report) => where(report.all('domains/*'), 'bad', 'yes').map(({ name }) => name),
  },
  {
    rule: 'binary-hardening',
    rating: 'low',
    text: {
      title: 'Binaries lack some protections',
      description: 'Native code in the app was built without protections that make it harder to exploit or to study.',
      remediation: 'Build with the protections that the evidence lists as missing.',
    },
    linesOf: weakBinaries,
  },
  {
    rule: 'dangerous-permissions',
    rating: 'info',
    text: {
      title: 'The app asks for sensitive permissions',
      description: "These permissions reach the user's private data or the device's sensors.",
      remediation: 'Ask only for the permissions that the app needs.',
    },
    linesOf: (report) =>
      where(report.all('permissions/*'), 'status', 'dangerous').map((one) => one.text('name') || one.name),
  },
  {
    rule: 'trackers',
    rating: 'info',
    text: {
      title: 'The app has trackers',
      description: 'Libraries in the app can report on its users to other companies.',
      remediation: 'Remove the trackers that are not needed, and tell users of the others.',
    },
    linesOf: (report) => report.texts('trackers/trackers/name'),
  },
];

/** A finding for each of the lists in which MobSF notes things without a rule of their own. */
export const inventoryOf = (report: Fields): Entry[] =>
  LISTS.map(({ linesOf, ...entry }) => ({ ...entry, output: linesOf(report).join('\n') })).filter(
    ({ output }) => output,
  );
