import type { AffectedHost } from '../../../../shared/domain/finding.ts';
import type { Level } from '../../../../shared/domain/levels.ts';
import type { Cvss } from './cvss.ts';

/** What a tool says of a rule, wherever it was found. Long text is Markdown. */
export interface RuleText {
  title: string;
  description: string;
  risks?: string;
  remediation?: string;
  cvss?: Cvss;
  /** Any text in which to find CVE ids, CWE ids and URLs. */
  cves?: string[];
  cwes?: string[];
  references?: string[];
}

/** What a tool saw in one place, as the tool wrote it. */
export interface Evidence {
  heading?: string;
  html?: string;
  text?: string;
  /** Shown verbatim. */
  output?: string;
}

export interface Exchange {
  request: string;
  response: string;
}

/** One place where a rule was found. */
export interface Sighting {
  host: AffectedHost | undefined;
  evidence?: Evidence;
  exchanges?: Exchange[];
}

/** One result in a scan. */
export interface Detection {
  rule: string;
  /** The id that the tool also gives to other issues, where `rule` is narrower than that. */
  sharedId?: string;
  /** Undefined where the tool's word for it is not known. */
  severity: Level | undefined;
  /** For a tool that scores each result. The highest is kept, with its text, unless that text has a score of its own. */
  score?: number;
  /** Tells apart the forms of one issue, whose texts differ. Each is kept. Different issues need different rules. */
  variant?: string;
  /** Called only when needed, as most results repeat a rule that is already known. */
  text?: () => RuleText;
  sightings: Sighting[];
  /** CVE ids and advice that differ from one result of a rule to the next. */
  cves?: string[];
  fix?: string;
}

/** The rule of an issue that has only its name to tell it from the others with its id. */
export function ruleByName(id: string, name: string): Pick<Detection, 'rule' | 'sharedId'> {
  return id === '' || name === '' ? { rule: id } : { rule: `${id}:${name.replace(/\s+/g, ' ')}`, sharedId: id };
}
