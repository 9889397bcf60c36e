import { checkerFor } from '../../shared/release-check/checker.ts';
import type { ReportSource } from './report-source.ts';

/** What the release check finds in the parts of the project that this report holds. */
export function problemCountOf(source: ReportSource, otherClients: string[]): number {
  const { project, client, firm, findings } = source;
  const names = { client: client?.name ?? null, project: project.name, firm: firm.firm_name };
  const { inNarrative, inFinding, inTitle } = checkerFor({ names, scope: project.scope, otherClients });
  const problemsByKind = {
    full: () => [...inNarrative(project, project.evidence), ...findings.flatMap((one) => inFinding(one, one.evidence))],
    summary: () => [...inNarrative({ ...project, sections: [] }, project.evidence), ...findings.flatMap(inTitle)],
    retest: () => findings.flatMap(inTitle),
    attestation: () => [],
  };
  return problemsByKind[source.options.kind]().length;
}
