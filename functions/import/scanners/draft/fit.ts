import { type AffectedHost, contentOf, type FindingContent } from '../../../../shared/domain/finding.ts';
import { FINDING_FIELDS, SHARED_TEXT_FIELDS, type SharedTextField } from '../../../../shared/domain/finding-fields.ts';
import { inDigits, LIMITS } from '../../../../shared/domain/limits.ts';
import { byteLength, jsonBytes } from '../../../../shared/domain/text.ts';
import { cutMarkdown, cutVerbatim, section } from './markdown.ts';
import { identityOf } from './places.ts';
import { paragraphs } from './strings.ts';

/** An import stops short of the limits, so that a tester can still add to the finding. */
const FINDING_BYTES = LIMITS.findingBytes - 100_000;
const LIST_BYTES = { cve: 50_000, cwe: 5000, references: 35_000 };
/** Hosts come before text, up to this much. */
const HOST_BYTES = 2_000_000;

const HOSTS_NOTE =
  `Some affected hosts were left out on import: a finding holds at most ${inDigits(LIMITS.hosts)} hosts ` +
  `and ${inDigits(LIMITS.findingBytes)} bytes.`;

/** The first items of a list whose JSON fits. */
function firstWithin<Item>(items: Item[], bytes: number): Item[] {
  if (jsonBytes(items) <= bytes) return items;
  let used = 2;
  const end = items.findIndex((item) => {
    used += jsonBytes(item) + 1;
    return used > bytes;
  });
  return items.slice(0, end);
}

function cutText(field: SharedTextField, text: string | null, limit: number): string | null {
  if (!text) return null;
  return FINDING_FIELDS[field].text.shownAs === 'verbatim' ? cutVerbatim(text, limit) : cutMarkdown(text, limit);
}

function fitLists(fields: FindingContent['extra_fields']) {
  const fitted = { ...fields };
  for (const [name, bytes] of Object.entries(LIST_BYTES)) {
    const list = fields[name];
    if (!Array.isArray(list)) continue;
    const kept = firstWithin(list, bytes);
    fitted[name] = kept;
    if (kept.length < list.length) fitted[`${name}_note`] = `Cut on import to the first ${inDigits(kept.length)}.`;
  }
  return fitted;
}

/** The draft within every limit, with a note wherever something was cut. */
export function withinLimits(draft: FindingContent): FindingContent {
  const affected_hosts = firstWithin(draft.affected_hosts.slice(0, LIMITS.hosts), HOST_BYTES);
  const whole = { ...draft, affected_hosts, extra_fields: fitLists(draft.extra_fields) };
  if (affected_hosts.length < draft.affected_hosts.length) {
    whole.extra_fields.hosts_note = HOSTS_NOTE;
    whole.description = `[${HOSTS_NOTE}]\n\n${draft.description}`;
  }

  const fitted = { ...whole };
  for (const field of SHARED_TEXT_FIELDS)
    fitted[field] = cutText(field, whole[field], FINDING_FIELDS[field].text.bytes);
  while (jsonBytes(fitted) > FINDING_BYTES) {
    const longest = SHARED_TEXT_FIELDS.reduce((a, b) => (jsonBytes(fitted[a]) >= jsonBytes(fitted[b]) ? a : b));
    fitted[longest] = cutText(longest, whole[longest], Math.floor(byteLength(fitted[longest] ?? '') * 0.75));
  }
  return fitted;
}

/** What a repeated import changes: it adds the hosts that are new, as far as they fit. Undefined if nothing changes. */
export function addHosts(finding: FindingContent, hosts: AffectedHost[]): Partial<FindingContent> | undefined {
  const known = new Set(finding.affected_hosts.map(identityOf));
  const fresh = hosts.filter((host) => !known.has(identityOf(host)) && known.add(identityOf(host)));
  if (fresh.length === 0) return undefined;

  const noted = { ...finding.extra_fields, hosts_note: HOSTS_NOTE };
  const room = LIMITS.findingBytes - jsonBytes({ ...contentOf(finding), extra_fields: noted });
  const added = firstWithin(fresh.slice(0, Math.max(0, LIMITS.hosts - finding.affected_hosts.length)), room);

  const changes: Partial<FindingContent> = {};
  if (added.length > 0) changes.affected_hosts = [...finding.affected_hosts, ...added];
  const lacksNote = added.length < fresh.length && !('hosts_note' in finding.extra_fields);
  if (lacksNote && room >= 0 && jsonBytes(noted) <= LIMITS.mapBytes) changes.extra_fields = noted;
  return Object.keys(changes).length > 0 ? changes : undefined;
}

/** Less than this has no room for the note that says it was cut. */
const LEAST_ADDITION_BYTES = 200;

/** Puts a later scan's evidence after what the finding has, which is never cut to make room. */
export function addEvidence(
  finding: FindingContent,
  scanned: Pick<FindingContent, 'poc' | 'http_excerpts'>,
  heading: string,
) {
  const added: Partial<FindingContent> = {};
  let isWhole = true;
  for (const field of ['poc', 'http_excerpts'] as const) {
    const [known, fresh] = [finding[field] ?? '', scanned[field] ?? ''];
    if (known.includes(fresh)) continue;
    const addition = field === 'poc' ? section(heading, fresh) : `=== ${heading} ===\n\n${fresh}`;
    const room = LIMITS.findingBytes - jsonBytes(contentOf({ ...finding, ...added })) - 4;

    let kept = cutText(field, addition, Math.max(LEAST_ADDITION_BYTES, LIMITS.longTextBytes - byteLength(known) - 2));
    while (kept && jsonBytes(kept) > room && byteLength(kept) > 2 * LEAST_ADDITION_BYTES) {
      kept = cutText(field, addition, Math.floor(byteLength(kept) * 0.75));
    }
    const text = paragraphs(known, kept ?? '');
    const fits = jsonBytes(kept) <= room && byteLength(text) <= LIMITS.longTextBytes;
    if (fits) added[field] = text;
    isWhole &&= fits && kept === addition;
  }
  return { added, isWhole };
}
