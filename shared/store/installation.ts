import { INSTALLATION } from './kinds.ts';
import { namesWrites } from './names.ts';
import { commit } from './table/commit.ts';
import { read } from './table/read.ts';
import { retryWhileStale } from './table/retry.ts';
import { put } from './table/writes.ts';

const CATEGORIES = [
  'Injection Attacks',
  'Authentication',
  'Access Control',
  'Cross-Site Scripting',
  'Session Management',
  'Cryptography',
  'Security Misconfiguration',
  'Information Disclosure',
  'Vulnerable Components',
  'Business Logic',
  'Request Forgery',
  'Denial of Service',
  'Logging and Monitoring',
];

const PROJECT_TYPES = [
  'Web Application',
  'API',
  'Mobile Application',
  'External Network',
  'Internal Network',
  'Cloud Configuration',
  'Source Code Review',
  'Red Team',
];

const INDUSTRIES = [
  'Technology',
  'Financial Services',
  'Healthcare',
  'Government',
  'Retail',
  'Manufacturing',
  'Energy and Utilities',
  'Education',
  'Telecommunications',
  'Transport and Logistics',
  'Media',
  'Professional Services',
];

const numbered = (names: string[]) => names.map((name, index) => ({ id: index + 1, name }));

/** Gives an empty table its first data. It changes nothing in a table that has it. */
export function install(): Promise<void> {
  return retryWhileStale(async () => {
    if (await read(INSTALLATION.at())) return;
    await commit([
      put(INSTALLATION.at(), { version: 1, created_at: new Date().toISOString() }),
      ...namesWrites({
        version: 1,
        categories: numbered(CATEGORIES),
        project_types: numbered(PROJECT_TYPES),
        industries: numbered(INDUSTRIES),
        renamed: {},
      }),
    ]);
  });
}
