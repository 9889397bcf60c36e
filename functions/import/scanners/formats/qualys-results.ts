import type { Detection } from '../draft/detection.ts';
import type { Results, ToolResults } from '../draft/results.ts';
import { levelNumberedOrNamed } from '../draft/severity.ts';
import { detach } from '../draft/strings.ts';
import type { Fields } from '../syntax/fields.ts';

// Qualys's elements and columns go by the same names, in its host scans and its web application scans.

/** Information gathered has a number from 1 to 3, which says how interesting it is and not how severe. */
const isGathered = (result: Fields) =>
  ['INFO', 'SERVICE', 'INFORMATION_GATHERED'].includes(result.name) ||
  /^(ig|info|information( gathered)?)$/i.test(result.text('TYPE', 'Type Detected'));

function isDismissed(result: Fields): boolean {
  const isIgnored = /^(true|yes|1)$/i.test(result.text('IGNORED', 'IS_IGNORED'));
  return (
    /^fixed$/i.test(result.text('VULN_STATUS', 'STATUS')) ||
    /^approved$/i.test(result.text('FALSE POSITIVE STATUS')) ||
    (isIgnored && !/accepted/i.test(result.text('IGNORE_INFORMATION/REASON')))
  );
}

/** A report may rate a result itself, or leave that to the entry for its QID in a glossary at the end. */
export class QualysResults {
  readonly #results: Results;
  readonly #tool: ToolResults;
  readonly #unrated = new Set<string>();

  constructor(results: Results, id: string, name: string) {
    this.#results = results;
    this.#tool = results.of(id, name);
  }

  /** `severity` is undefined where the glossary is to give it. */
  add(result: Fields, severity: string | undefined, detection: Omit<Detection, 'severity'>): void {
    if (isDismissed(result)) this.#tool.dismiss();
    else if (isGathered(result)) this.#tool.add({ ...detection, severity: 'informational' });
    else if (severity !== undefined) this.#tool.add({ ...detection, severity: levelNumberedOrNamed(severity, 1) });
    else {
      this.#tool.add({ ...detection, severity: 'informational' });
      this.#unrated.add(detach(detection.rule));
    }
  }

  describe(entry: Fields, text: Detection['text']): void {
    const rule = entry.text('QID');
    const severity = this.#unrated.delete(rule) ? levelNumberedOrNamed(entry.text('SEVERITY'), 1) : 'informational';
    this.#tool.describe({ rule, severity, text });
  }

  /** For a report that was made without its glossary. */
  warnOfUnrated(): void {
    if (this.#unrated.size === 0) return;
    this.#results.warn(
      `The report gives no severity for ${this.#unrated.size} of its QIDs, which are imported as informational. Export it with vulnerability details.`,
    );
  }
}
