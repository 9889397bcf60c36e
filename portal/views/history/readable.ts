import { FIELD_NAMES, FINDING_FIELDS, TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { type FreeMap, isFreeMap } from '../../../shared/domain/free-map.ts';
import { formatDay } from '../../text/format.ts';
import { serviceOf } from '../../text/host.ts';
import { LEVEL_LABELS, REVIEW_LABELS, STAGE_LABELS, STATUS_LABELS } from '../../text/labels.ts';
import { extraText, isKnownExtra, KNOWN_EXTRAS } from '../editor/extra-values.ts';

export type Named = { id: number; name: string };

/** For the fields that hold ids. A change is readable without the names. */
export interface Known {
  categories?: Named[];
  staff?: Named[];
}

export interface Readable {
  label: string;
  text: string;
  /** `value` is read as a whole, and the others are compared word by word. */
  form: 'value' | 'prose' | 'code';
}

const WORDS: Record<string, Record<string, string> | undefined> = {
  impact: LEVEL_LABELS,
  probability: LEVEL_LABELS,
  status: STATUS_LABELS,
  review_state: REVIEW_LABELS,
  remediation_stage: { ...STAGE_LABELS, '': STAGE_LABELS.not_started },
};

const OTHER_LABELS: Record<string, string | undefined> = {
  review_state: 'Review',
  reviewer: 'Reviewer',
  acceptance: 'Accepted risk',
};

function plain(value: unknown): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function hostLine(host: unknown): string {
  if (!isFreeMap(host)) return plain(host);
  const service = serviceOf({ endpoint: '', port: plain(host.port), protocol: plain(host.protocol) });
  return [plain(host.endpoint), service, plain(host.description)].filter(Boolean).join('  ');
}

function extraLine([name, value]: [string, unknown]): string {
  return `${isKnownExtra(name) ? KNOWN_EXTRAS[name] : name}: ${extraText(name, value)}`;
}

function acceptanceLine({ expires_on, reason }: FreeMap): string {
  return `${expires_on ? `Until ${formatDay(plain(expires_on))}` : 'No end date'}: ${plain(reason)}`;
}

function textOf(name: string, value: unknown, { categories = [], staff = [] }: Known): string {
  if (name === 'assignee_id' && value) return staff.find(({ id }) => id === value)?.name ?? `User ${value}`;
  if (name === 'reviewer' && isFreeMap(value)) return plain(value.name);
  if (name === 'acceptance' && isFreeMap(value)) return acceptanceLine(value);
  if (name === 'affected_hosts' && Array.isArray(value)) return value.map(hostLine).join('\n');
  if (name === 'extra_fields' && isFreeMap(value)) return Object.entries(value).map(extraLine).join('\n');
  if (name === 'categories' && Array.isArray(value)) {
    return value.map((id) => categories.find((entry) => entry.id === id)?.name ?? `Category ${id}`).join(', ');
  }
  if (name === 'due_date' && value) return formatDay(plain(value));
  if (name === 'cvss_score' && typeof value === 'number') return value.toFixed(1);
  return WORDS[name]?.[plain(value)] ?? plain(value);
}

function formOf(name: string): Readable['form'] {
  const text = TEXT_FIELDS.find((field) => field === name);
  if (text) return FINDING_FIELDS[text].text.shownAs === 'markdown' ? 'prose' : 'code';
  if (['affected_hosts', 'cvss'].includes(name)) return 'code';
  return ['title', 'extra_fields', 'categories'].includes(name) ? 'prose' : 'value';
}

/** A field's stored value in the portal's words. The history keeps a long list or map as the start of its JSON. */
export function readable(name: string, value: unknown, known: Known = {}): Readable {
  const field = FIELD_NAMES.find((one) => one === name);
  return {
    label: field ? FINDING_FIELDS[field].label : (OTHER_LABELS[name] ?? name),
    text: textOf(name, value, known),
    form: formOf(name),
  };
}
