import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../lib/bundle.ts';
import { quoted } from '../../shared/csv/text-mark.ts';
import { LEVELS } from '../../shared/domain/levels.ts';

const DOCS = join(PACKAGE_ROOT, 'docs');

/** The manual is real Markdown, with code, quotes, line breaks and some characters beyond ASCII. */
const PROSE = readdirSync(DOCS)
  .filter((name) => name.endsWith('.md'))
  .map((name) => readFileSync(join(DOCS, name), 'utf8'))
  .join('\n');

const LENGTH = 1950;

function passage(index: number): string {
  const start = (index * 7919) % (PROSE.length - LENGTH);
  return `Finding ${index}. ${PROSE.slice(start, start + LENGTH).toWellFormed()}.`;
}

/** 2 KB of text that lists show. 5,000 of them make a CSV of 10 MB. */
export const sampleFinding = (index: number) => ({
  title: `Finding ${index}`,
  impact: LEVELS[index % LEVELS.length],
  probability: 'medium',
  description: passage(index),
});

export function findingsFile(rows: number): Buffer {
  const lines = Array.from({ length: rows }, (_, index) => Object.values(sampleFinding(index)).map(quoted).join(','));
  return Buffer.from(`title,impact,probability,description\n${lines.join('\n')}\n`);
}
