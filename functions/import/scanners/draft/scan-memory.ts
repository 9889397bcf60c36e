import type { AffectedHost } from '../../../../shared/domain/finding.ts';
import { tooLarge } from '../refusals.ts';
import { identityOf } from './places.ts';
import { detach } from './strings.ts';

/** In characters, for all the rules of a scan together. Each finding is bounded, but 50,000 of them are not. */
const RULE_TEXT = 200_000_000;
const EVIDENCE = 30_000_000;
const HOSTS = 150_000_000;
/** About what an entry costs beyond its text. */
const OVERHEAD = 100;
/** A scan with more is one of code, whose places seldom repeat. Indexing them would cost more than it saves. */
const MOST_SHARED_HOSTS = 200_000;

export interface KeptHost {
  identity: string;
  host: AffectedHost;
}

/** What the drafts of one scan share: one copy of each host, and an allowance of memory. */
export class ScanMemory {
  readonly #known = new Map<string, KeptHost>();
  #ruleText = 0;
  #evidence = 0;
  #hosts = 0;

  chargeRuleText(characters: number): void {
    this.#ruleText += characters;
    if (this.#ruleText > RULE_TEXT) throw tooLarge(RULE_TEXT, 'characters of text about its rules');
  }

  /** False when there is no room left. */
  chargeEvidence(characters: number): boolean {
    if (this.#evidence + characters > EVIDENCE) return false;
    this.#evidence += characters + OVERHEAD;
    return true;
  }

  keepHost(host: AffectedHost): KeptHost {
    const { endpoint, port, protocol, description } = host;
    const known = this.#known.get(identityOf(host));
    const isShared = known?.host.description === description && known.host.protocol === protocol;
    this.#hosts += endpoint.length + (isShared ? OVERHEAD / 2 : (description?.length ?? 0) + 1.5 * OVERHEAD);
    if (this.#hosts > HOSTS) throw tooLarge(HOSTS, 'characters of affected hosts');
    if (isShared) return known;

    const copy = {
      endpoint: detach(endpoint),
      port,
      protocol: protocol && detach(protocol),
      description: description && detach(description),
    };
    const kept = { identity: known?.identity ?? detach(identityOf(copy)), host: copy };
    if (this.#known.size < MOST_SHARED_HOSTS) this.#known.set(kept.identity, kept);
    return kept;
  }
}
