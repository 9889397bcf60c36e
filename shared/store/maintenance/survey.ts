import { createHash } from 'node:crypto';
import type { ApiKey } from '../../domain/api-key.ts';
import type { Client } from '../../domain/client.ts';
import { type Counts, sum } from '../../domain/counts.ts';
import { locatorOf } from '../../domain/locator.ts';
import type { Project } from '../../domain/project.ts';
import type { Retest } from '../../domain/retest.ts';
import { type Tally, tallyOf } from '../../domain/tally.ts';
import type { User } from '../../domain/user.ts';
import type { FindingHead, OpenRetest, Orders, PendingImport } from '../documents.ts';
import type { StoredText } from '../findings/parts.ts';
import type { IdKind } from '../keys.ts';
import { decode, type Key } from '../table/items.ts';
import { idKindOf } from './id-kinds.ts';
import { findingNumberIn, idIn, type Kind, kindOf, nameOf, projectOf } from './kinds.ts';
import { fileOf, keyOf, type RawItem, scanTable } from './raw-items.ts';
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
  readonly unansweredRetests: { key: Key; id: number; number: number }[] = [];
  readonly highest = { number: 0, order: 0 };
  /** False if a finding could not be read. */
  isCountable = true;

  add(head: FindingHead): void {
    const { uuid, version, text_version, import_id, deleted_at } = head;
    this.tallies.set(import_id, sum([this.tallies.get(import_id) ?? {}, tallyOf(head)]));
    this.findings.set(head.number, { uuid, version, text_version, import_id, deleted_at });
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

/** One reading of the whole table. */
export class Survey {
  items = 0;
  readonly users = new Map<number, User>();
  readonly clients = new Map<number, Client>();
  /** By locator. */
  readonly projects = new Map<string, Project>();
  readonly apiKeys: ApiKey[] = [];
  readonly openRetests: OpenRetest[] = [];
  readonly pendingImports: PendingImport[] = [];
  readonly highestIds = new Map<IdKind, number>();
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
  stored(key: Key): RawItem | undefined {
    return this.#bookkeeping.get(nameOf(key));
  }

  allStored(kind: Kind): RawItem[] {
    return [...this.#bookkeeping.values()].filter((item) => kindOf(item) === kind);
  }

  counts(key: Key): Counts | undefined {
    const item = this.stored(key);
    const counters = Object.entries(item ?? {}).filter(([name]) => !['pk', 'sk', 'format'].includes(name));
    return item && Object.fromEntries(counters.map(([name, count]) => [name, Number(count)]));
  }

  async #note(item: RawItem): Promise<void> {
    const [kind, file, locator] = [kindOf(item), fileOf(item), projectOf(item)];
    this.items += 1;
    if (file) this.files.set(file, nameOf(item));
    if (kind !== 'project' && kind !== 'finding') this.#reachId(kind, idIn(item));
    if (locator) await this.#notePart(kind, item, locator);

    if (BOOKKEEPING.includes(kind)) this.#bookkeeping.set(nameOf(item), item);
    else if (kind === 'user') this.users.set(idIn(item), await decode(item));
    else if (kind === 'client') this.clients.set(idIn(item), await decode(item));
    else if (kind === 'apiKey') this.apiKeys.push(await decode(item));
    else if (kind === 'openRetest') this.openRetests.push(await decode(item));
    else if (kind === 'pendingImport') this.pendingImports.push(await decode(item));
  }

  async #notePart(kind: Kind, item: RawItem, locator: string): Promise<void> {
    const holdings = this.holdingsOf(locator);
    if (kind === 'project') {
      const project = await decode<Project>(item);
      this.projects.set(locator, project);
      this.#reachId(kind, project.id);
    } else if (kind === 'finding') {
      const head = await decodeIfThere<FindingHead>(item);
      if (head) holdings.add(head);
      else holdings.isCountable = false;
      this.#reachId(kind, head?.id ?? 0);
    } else if (kind === 'text') {
      holdings.textVersions.set(idIn(item), item.object ? null : (await decode<StoredText>(item)).text_version);
    } else if (kind === 'orders') {
      const { moved } = await decode<Orders>(item);
      for (const [number, [order]] of Object.entries(moved)) holdings.reach(Number(number), order);
    } else if (kind === 'retest' && (await decodeIfThere<Retest>(item))?.verdict === null) {
      holdings.unansweredRetests.push({ key: keyOf(item), id: idIn(item), number: findingNumberIn(item) });
    }
  }

  #reachId(kind: Kind, id: number): void {
    const idKind = idKindOf(kind);
    if (idKind) this.highestIds.set(idKind, Math.max(this.highestIds.get(idKind) ?? 0, id));
  }
}

const BOOKKEEPING: Kind[] = [
  'tally',
  'importMarkers',
  'lastNumbers',
  'lastId',
  'projectCounts',
  'projectLink',
  'adminCount',
  'userLink',
  'address',
  'keyOwner',
];
