import type { EvidenceFile } from '../domain/evidence.ts';
import type { Finding } from '../domain/finding.ts';
import { FINDING_FIELDS, SHARED_TEXT_FIELDS } from '../domain/finding-fields.ts';
import type { Narrative } from '../domain/narrative.ts';
import type { ProjectText } from '../domain/project.ts';
import type { NameValues } from '../markdown/names.ts';
import { type Flaw, flawsIn, type Syntax } from './flaws.ts';
import { listed } from './listed.ts';
import { clientNameFinder } from './other-clients.ts';
import { strayFinder } from './scope.ts';

/** `field` is as the API names it. */
export interface Problem extends Flaw {
  field: string;
}

/** What a project's work is held against. */
export interface Engagement {
  names: NameValues;
  scope: ProjectText['scope'];
  /** The names of the other clients that the one who asks may see. */
  otherClients: string[];
}

type Piece = Pick<EvidenceFile, 'id' | 'caption'>;

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function gapsIn(finding: Finding): Problem[] {
  const gaps = {
    status: finding.status === 'in-progress' && 'It is still in progress.',
    description: !finding.description?.trim() && 'It has no description.',
    remediation: !finding.remediation?.trim() && 'It has no remediation.',
  };
  return Object.entries(gaps).flatMap(([field, message]) => (message ? { kind: 'unfinished', field, message } : []));
}

/** The release check's rules. Each gives at most one problem of a kind for a field. */
export function checkerFor({ names, scope, otherClients }: Engagement) {
  const otherClientsIn = clientNameFinder(names.client, otherClients);
  const strayOf = strayFinder(scope);

  function readerOf(evidence: Piece[]) {
    const around = { names, otherClientsIn, evidenceIds: new Set(evidence.map(({ id }) => id)) };
    const inText = (field: string, text: string | null, syntax: Syntax): Problem[] =>
      text ? flawsIn(text, syntax, around).map((flaw) => ({ ...flaw, field })) : [];
    /** For a field that is a list or a map, to which no edit applies. */
    const inValues = (field: string, values: unknown, syntax: Syntax): Problem[] =>
      inText(field, textsIn(values).join('\n'), syntax).map(({ edits, ...problem }) => problem);
    const captions = evidence.map(({ caption }) => caption);
    return { inText, inValues, inCaptions: () => inValues('evidence', captions, 'plain') };
  }

  function straysIn({ affected_hosts }: Finding): Problem[] {
    const hosts = [...new Set(affected_hosts.flatMap((host) => strayOf(host) ?? []))];
    const message = `The project's scope does not take in ${listed(hosts)}.`;
    return hosts.length > 0 ? [{ kind: 'out_of_scope', field: 'affected_hosts', message }] : [];
  }

  const inTitle = ({ title }: Finding) => readerOf([]).inText('title', title, 'plain');

  function inFinding(finding: Finding, evidence: Piece[]): Problem[] {
    const { inText, inValues, inCaptions } = readerOf(evidence);
    return [
      ...gapsIn(finding),
      ...inTitle(finding),
      ...SHARED_TEXT_FIELDS.flatMap((field) => inText(field, finding[field], FINDING_FIELDS[field].text.shownAs)),
      ...straysIn(finding),
      ...inValues('affected_hosts', finding.affected_hosts, 'verbatim'),
      ...inValues('extra_fields', finding.extra_fields, 'verbatim'),
      ...inCaptions(),
    ];
  }

  /** A report prints the project's description with it. */
  function inNarrative(
    { executive_summary, description, sections }: Narrative & Pick<ProjectText, 'description'>,
    evidence: Piece[],
  ): Problem[] {
    const { inText } = readerOf(evidence);
    return [
      ...inText('executive_summary', executive_summary, 'markdown'),
      ...inText('description', description, 'markdown'),
      ...sections.flatMap(({ title, body }, index) => [
        ...inText(`sections.${index}.title`, title, 'plain'),
        ...inText(`sections.${index}.body`, body, 'markdown'),
      ]),
    ];
  }

  return { inTitle, inFinding, inNarrative };
}
