import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { isPresent } from '../../shared/domain/collections.ts';
import { type Finding, isOpen } from '../../shared/domain/finding.ts';
import { hostIn } from '../../shared/domain/hosts.ts';
import { RISKS, riskOf } from '../../shared/domain/levels.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { compareIgnoringCase } from '../../shared/domain/text.ts';
import { handle } from '../../shared/http/handler.ts';
import { queryFindings } from '../../shared/store/findings/query.ts';
import { askedFor } from './filter.ts';

interface Host {
  host: string;
  ports: Set<number>;
  findings_count: number;
  open_count: number;
  /** Its highest open risk's place among the risks, or -1. */
  rank: number;
}

/** A finding counts once for a host, however many of its endpoints are there. */
function addTo(hosts: Map<string, Host>, finding: Finding): void {
  const own = new Set<Host>();
  for (const { endpoint, port } of finding.affected_hosts) {
    const named = hostIn(endpoint);
    if (!named) continue;
    const host = hosts.get(named.host) ?? { ...named, ports: new Set(), findings_count: 0, open_count: 0, rank: -1 };
    for (const one of [port, named.port].filter(isPresent)) host.ports.add(one);
    hosts.set(named.host, host);
    own.add(host);
  }
  for (const host of own) {
    host.findings_count += 1;
    if (!isOpen(finding)) continue;
    host.open_count += 1;
    host.rank = Math.max(host.rank, RISKS.indexOf(riskOf(finding)));
  }
}

const worstFirst = (a: Host, b: Host) =>
  b.rank - a.rank || b.open_count - a.open_count || compareIgnoringCase(a.host, b.host);

export const listHosts = handle(routes.listHosts, {
  async run({ caller, target, query, now }) {
    const hosts = new Map<string, Host>();
    const found = await queryFindings({ scope: [target], ...askedFor(caller, {}, now) });
    for await (const finding of found.details()) addTo(hosts, finding);

    const items = [...hosts.values()].sort(worstFirst).map((host) => ({
      ...host,
      ports: [...host.ports].sort((a, b) => a - b),
      highest_risk: RISKS[host.rank] ?? null,
    }));
    return paginate(items, pageOf(query));
  },
});
