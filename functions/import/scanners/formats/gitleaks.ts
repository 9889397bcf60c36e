import type { RuleText } from '../draft/detection.ts';
import { prose } from '../draft/markdown.ts';
import { codeAt } from '../draft/places.ts';
import { labelled, oneLine } from '../draft/strings.ts';
import type { JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

/** A run of this many characters of a secret is never stored. */
const RUN = 9;
/** The start of a secret tells its owner which one it is. A short secret cannot spare that much. */
const START = { characters: 4, ofAtLeast: 16 };
const FIELD_CHARACTERS = 1000;
const PEM_EDGE = /-----(BEGIN|END)[A-Z\d ]{0,60}-----/g;

export const gitleaks: JsonFormat = {
  name: 'gitleaks',
  marks: [],
  shapes: { '*': (leak) => ['RuleID', 'File', 'Secret'].every((name) => leak.all(name).length > 0) },
  start(results) {
    const tool = results.of('gitleaks', 'Gitleaks');
    return {
      // `Match`, `Line` and `Message` are never read, since each can hold other secrets besides this one.
      '*'(leak) {
        const secret = leak.text('Secret').replace(PEM_EDGE, '').trim();
        const fields = ['File', 'Commit', 'Author', 'Date'].map((name) => oneLine(leak.text(name), FIELD_CHARACTERS));
        const [file = '', commit = '', author = '', date = ''] = masked(fields.join('\n'), secret).split('\n');
        const start = secret.length >= START.ofAtLeast ? `${secret.slice(0, START.characters)}…` : '';
        const output = labelled({ 'Secret starts': start, Commit: commit, Author: author, Date: date });
        tool.add({
          rule: leak.text('RuleID'),
          severity: 'high',
          text: () => textOf(leak),
          sightings: [{ host: codeAt(file, leak.text('StartLine')), evidence: { output } }],
        });
      },
    };
  },
};

/** Hides every run of the secret in a text. Line breaks stay. */
function masked(text: string, secret: string): string {
  const runAt = (source: string, index: number) => source.slice(index, index + RUN);
  const runs = Array.from({ length: text.length - RUN + 1 }, (_, index) => runAt(text, index));
  const harmless = new Set(runs);
  for (let index = 0; index + RUN <= secret.length; index += 1) harmless.delete(runAt(secret, index));

  const characters = text.split('');
  for (const [index, run] of runs.entries()) {
    if (!harmless.has(run)) characters.fill('*', index, index + RUN);
  }
  return characters.map((character, index) => (text[index] === '\n' ? '\n' : character)).join('');
}

function textOf(leak: Fields): RuleText {
  const kind = leak.text('Description', 'RuleID');
  // Older rules have a name, and newer ones a sentence.
  const isSentence = kind.endsWith('.') || kind.length > 60;
  return {
    title: `Exposed secret: ${isSentence ? leak.text('RuleID') : kind}`,
    description: prose(isSentence ? kind : `Gitleaks found a secret of this kind: ${kind}.`),
    risks: 'Anyone who can read the files or their history can use the secret.',
    remediation: 'Revoke the secret, and keep its replacement out of the code. Deleting it leaves it in the history.',
    cwes: ['CWE-798'],
  };
}
