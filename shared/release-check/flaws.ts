import type { ProblemKind } from '../domain/problem.ts';
import { alterationsIn, markingAsCode } from '../markdown/altered.ts';
import type { Edit } from '../markdown/edits.ts';
import { placedIdOf } from '../markdown/figures.ts';
import { type NameValues, ownerOf, placeholdersIn } from '../markdown/names.ts';
import { type Passage, passagesOf } from '../markdown/passages.ts';
import { listed } from './listed.ts';
import { type Secret, secretsIn } from './secrets.ts';

/** One sort of problem in one field. Its edits, if it has any, put it right. */
export interface Flaw {
  kind: ProblemKind;
  message: string;
  edits?: Edit[];
}

/** What a text is held against. */
export interface Surroundings {
  names: NameValues;
  otherClientsIn(text: string): string[];
  /** The evidence that it may place. */
  evidenceIds: Set<number>;
}

/** `plain` is a title or a caption. `verbatim` counts as code. */
export type Syntax = 'markdown' | 'plain' | 'verbatim';

/** Not as part of a name or a path, such as `TODO.txt` or `/TODO/`. */
const NOTE_TO_SELF = /(?<![\p{L}\p{N}_/\\-])(TODO|FIXME|TBD)(?![\p{L}\p{N}_/\\]|\.\p{Ll})/gu;

const distinct = <Item>(items: Item[]) => [...new Set(items)];

function flaw(kind: ProblemKind, found: string[], sentence: (list: string) => string, edits?: Edit[]): Flaw[] {
  return found.length > 0 ? [{ kind, message: sentence(listed(distinct(found))), edits }] : [];
}

function placeholderFlaws(prose: string, names: NameValues): Flaw[] {
  const unfilled = placeholdersIn(prose).filter((name) => {
    const owner = ownerOf(name);
    return !owner || names[owner] === null;
  });
  const typed = unfilled.map((name) => `{{${name}}}`);
  return flaw('placeholder', typed, (list) => `Nothing fills ${list}, so readers see it as typed.`);
}

function pictureFlaws(passages: Passage[], evidenceIds: Set<number>): Flaw[] {
  const ids = passages.flatMap(({ pictures }) => pictures.flatMap((picture) => placedIdOf(picture) ?? []));
  const missing = ids.filter((id) => !evidenceIds.has(id)).map((id) => `evidence:${id}`);
  return flaw('missing_picture', missing, (list) => `There is no picture here for ${list}.`);
}

function alterationFlaws(passages: Passage[], secrets: Secret[]): Flaw[] {
  const alterations = alterationsIn(passages);
  const quoted = alterations.map(({ start, end, typed }) =>
    secrets.some((secret) => secret.start < end && start < secret.end) ? 'the text around a secret' : typed,
  );
  return flaw(
    'altered_text',
    quoted,
    (list) => `Markdown does not show ${list} as typed. Mark it as code.`,
    markingAsCode(alterations),
  );
}

export function flawsIn(text: string, syntax: Syntax, around: Surroundings): Flaw[] {
  const passages = syntax === 'markdown' ? passagesOf(text) : [];
  const prose = syntax === 'plain' ? text : passages.map(({ shown }) => shown).join('');
  const secrets = secretsIn(text);
  const sorts = secrets.map(({ sort }) => sort);
  return [
    ...flaw('unfinished', prose.match(NOTE_TO_SELF) ?? [], (list) => `It still says ${list}.`),
    ...flaw('secret', sorts, (list) => `It shows ${list}.`, secrets),
    ...flaw('other_client', around.otherClientsIn(text), (list) => `It names another client: ${list}.`),
    ...pictureFlaws(passages, around.evidenceIds),
    ...placeholderFlaws(prose, around.names),
    ...alterationFlaws(passages, secrets),
  ];
}
