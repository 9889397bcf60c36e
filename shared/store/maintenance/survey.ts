import { createHash } from 'node:crypto';
import type { ApiKey } from '../../domain/api-key.ts';
import type { Client } from '../../domain/client.ts';
import { type Counts, sum } from '../../domain/counts.ts';
import type { Job } from '../../domain/job.ts';
import { locatorOf } from '../../domain/locator.ts';
import type { Project } from '../../domain/project.ts';
import { type Tally, tallyOf } from '../../domain/tally.ts';
import type { Template } from '../../domain/template.ts';
import type { User } from '../../domain/user.ts';
import { fileOf, kindOf } from '../all-kinds.ts';
import type { FindingHead, Imported, OpenRetest, PendingImport } from '../documents.ts';
import {
  ACCEPTANCE_EXPIRY,
  API_KEY,
  CLIENT,
  FINDING,
  FINDING_TEXT,
  JOB,
  OPEN_JOB,
  OPEN_RETEST,
  ORDERS,
  PENDING_IMPORT,
  PROJECT,
  RETEST,
  TEMPLATE,
  TEMPLATE_MARKERS,
  USER,
} from '../kinds.ts';
import { bare, decode, nameOf, type RawKey } from '../table/items.ts';
import type { Kind } from '../table/kind.ts';
import { findingNumberIn, idIn, projectOf } from './key-parts.ts';
import { type RawItem, scanTable } from './raw-items.ts';
import { decodeIfThere } from './stored-files.ts';

/** What a project's items add up to. No text is kept, so a survey of a large table stays small. */
class Holdings {
  /** By import, since the markers that say which imports show may be scanned after their rows. */
  readonly tallies = new Map<number | undefined, Tally>();
  readonly findings = new Map<
    number,
    Pick<FindingHead, 'uuid' | 'version' | 'text_version' | 'import_id' | 'deleted_at'>
  >();
  /** By number. Null for a text that is kept in a file. */
  readonly textVersions = new Map<number, number | null>();
  readonly unansweredRetests: { key: RawKey; id: number; number: number }[] = [];
  readonly expiring: Pick<FindingHead, 'uuid' | 'version' | 'acceptance'>[] = [];
  readonly highest = { number: 0, order: 0 };
  /** False if a finding could not be read. */
  isCountable = true;

  add(head: FindingHead): void {
    const { uuid, version, text_version, import_id, deleted_at } = head;
    this.tallies.set(import_id, sum([this.tallies.get(import_id) ?? {}, tallyOf(head)]));
    this.findings.set(head.number, { uuid, version, text_version, import_id, deleted_at });
    if (head.acceptance?.expires_on) this.expiring.push({ uuid, version, acceptance: head.acceptance });
    this.reach(head.number, head.order);
  }

  reach(number: number, order: number): void {
    this.highest.number = Math.max(this.highest.number, number);
    this.highest.order = Math.max(this.highest.order, order);
  }

  /** Changes whenever a finding does. */
  fingerprint(): string {
    return createHash('sha256')
      .update(JSON.stringify([...this.findings]))
      .digest('hex');
  }
}

export type SurveyedTemplate = Pick<Template, 'id' | 'version' | 'scanner_rules'> & Imported;

/** One reading of the whole table. */
export class Survey {
  items = 0;
  readonly users = new Map<number, User>();
  readonly clients = new Map<number, Client>();
  /** By locator. */
  readonly projects = new Map<string, Project>();
  readonly apiKeys: ApiKey[] = [];
  readonly openRetests: OpenRetest[] = [];
  /** By finding. */
  readonly expiryDays = new Map<string, string>();
  readonly pendingImports: PendingImport[] = [];
  readonly jobs: Job[] = [];
  readonly templatesWithRules: SurveyedTemplate[] = [];
  readonly highestIds = new Map<string, number>();
  /** The item that points to each file. */
  readonly files = new Map<string, string>();
  readonly #holdings = new Map<string, Holdings>();
  readonly #bookkeeping = new Map<string, RawItem>();

  static async take(onProgress?: (itemsRead: number) => void): Promise<Survey> {
    const survey = new Survey();
    for await (const page of scanTable()) {
      for (const item of page) await survey.#note(item);
      onProgress?.(survey.items);
    }
    return survey;
  }

  holdingsOf(uuid: string): Holdings {
    const holdings = this.#holdings.get(locatorOf(uuid)) ?? new Holdings();
    this.#holdings.set(locatorOf(uuid), holdings);
    return holdings;
  }

  /** A counter, link or claim. */
  stored(key: RawKey): RawItem | undefined {
    return this.#bookkeeping.get(nameOf(key));
  }

  allStored(kind: Kind): RawItem[] {
    return [...this.#bookkeeping.values()].filter((item) => kindOf(item) === kind);
  }

  counts(key: RawKey): Counts | undefined {
    const item = this.stored(key);
    const counters = Object.entries(item ?? {}).filter(([name]) => !['pk', 'sk', 'format'].includes(name));
    return item && Object.fromEntries(counters.map(([name, count]) => [name, Number(count)]));
  }

  async #note(item: RawItem): Promise<void> {
    const [kind, file, locator] = [kindOf(item), fileOf(item), projectOf(item)];
    this.items += 1;
    if (file) this.files.set(file, nameOf(item));
    if (!kind) return;
    if (kind !== PROJECT && kind !== FINDING) this.#reachId(kind, idIn(item));
    if (locator) await this.#notePart(kind, item, locator);

    if (kind.derived || kind === TEMPLATE_MARKERS || kind === OPEN_JOB) this.#bookkeeping.set(nameOf(item), item);
    else if (kind === TEMPLATE) this.#noteTemplate(await decodeIfThere(TEMPLATE, item));
    else if (kind === USER) this.users.set(idIn(item), await decode(USER, item));
    else if (kind === CLIENT) this.clients.set(idIn(item), await decode(CLIENT, item));
    else if (kind === API_KEY) this.apiKeys.push(await decode(API_KEY, item));
    else if (kind === OPEN_RETEST) this.openRetests.push(await decode(OPEN_RETEST, item));
    else if (kind === JOB) this.jobs.push(await decode(JOB, item));
    else if (kind === PENDING_IMPORT) this.pendingImports.push(await decode(PENDING_IMPORT, item));
    else if (kind === ACCEPTANCE_EXPIRY) {
      const { finding_uuid, expires_on } = await decode(ACCEPTANCE_EXPIRY, item);
      this.expiryDays.set(finding_uuid, expires_on);
    }
  }

  #noteTemplate(template: SurveyedTemplate | undefined): void {
    if (!template || template.scanner_rules.length === 0) return;
    const { id, version, scanner_rules, import_id } = template;
    this.templatesWithRules.push({ id, version, scanner_rules, import_id });
  }

  async #notePart(kind: Kind, item: RawItem, locator: string): Promise<void> {
    const holdings = this.holdingsOf(locator);
    if (kind === PROJECT) {
      const project = await decode(PROJECT, item);
      this.projects.set(locator, project);
      this.#reachId(kind, project.id);
    } else if (kind === FINDING) {
      const head = await decodeIfThere(FINDING, item);
      if (head) holdings.add(head);
      else holdings.isCountable = false;
      this.#reachId(kind, head?.id ?? 0);
    } else if (kind === FINDING_TEXT) {
      holdings.textVersions.set(idIn(item), item.object ? null : (await decode(FINDING_TEXT, item)).text_version);
    } else if (kind === ORDERS) {
      const { moved } = await decode(ORDERS, item);
      for (const [number, [order]] of Object.entries(moved)) holdings.reach(Number(number), order);
    } else if (kind === RETEST && (await decodeIfThere(RETEST, item))?.verdict === null) {
      holdings.unansweredRetests.push({ key: bare(item), id: idIn(item), number: findingNumberIn(item) });
    }
  }

  #reachId({ ids }: Kind, id: number): void {
    // An id that its key does not show is not judged.
    if (ids && !Number.isNaN(id)) this.highestIds.set(ids, Math.max(this.highestIds.get(ids) ?? 0, id));
  }
}
