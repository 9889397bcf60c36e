import { inGroups, isPresent, type Stream } from '../../domain/collections.ts';
import type { Finding, FindingSummary } from '../../domain/finding.ts';
import { numberIn } from '../../domain/locator.ts';
import type { Names } from '../../domain/names.ts';
import type { Project } from '../../domain/project.ts';
import { type FindingHead, isShown, type Orders, orderGroupOf } from '../documents.ts';
import { FINDING, FINDING_TEXT, IMPORT_MARKERS, ORDERS, PROJECT } from '../kinds.ts';
import { anyNamesKey, namesFrom } from '../names.ts';
import { readMany } from '../table/read.ts';
import { retryWhileStale } from '../table/retry.ts';
import { isWhole, join } from './parts.ts';

// These reads return deleted findings too.

export function inPlace(head: FindingHead, moved: Orders['moved'] = {}): FindingHead {
  const order = moved[head.number]?.[0];
  return order === undefined ? head : { ...head, order };
}

/** A finding with all that it takes to authorize and show it, in one round trip. */
export async function findFinding(
  uuid: string,
): Promise<{ project: Project; finding: Finding; names: Names } | undefined> {
  const number = numberIn(uuid);
  const [project, head, text, markers, orders, names] = await readMany([
    PROJECT.at(uuid),
    FINDING.at(uuid, number),
    FINDING_TEXT.at(uuid, number),
    IMPORT_MARKERS.at(uuid),
    ORDERS.at(uuid, orderGroupOf(number)),
    anyNamesKey(),
  ]);
  if (!project || head?.uuid !== uuid || !isShown(head, markers)) return undefined;
  return { project, finding: join(inPlace(head, orders?.moved), text), names: await namesFrom(names) };
}

/** Those of the uuids that exist, without their text. Their `order` may be out of date. */
export async function findSummaries(uuids: string[]): Promise<{ project: Project; finding: FindingSummary }[]> {
  const [projects, markers, heads] = await Promise.all([
    readMany(uuids.map((uuid) => PROJECT.at(uuid))),
    readMany(uuids.map((uuid) => IMPORT_MARKERS.at(uuid))),
    readMany(uuids.map((uuid) => FINDING.at(uuid, numberIn(uuid)))),
  ]);
  return uuids.flatMap((uuid, index) => {
    const [project, finding] = [projects[index], heads[index]];
    return project && finding?.uuid === uuid && isShown(finding, markers[index]) ? [{ project, finding }] : [];
  });
}

/** Findings that a list has shown, as they are now, each with the order that it had there. */
export async function findAgain(listed: Pick<FindingSummary, 'uuid' | 'order'>[]): Promise<FindingSummary[]> {
  const heads = await readMany(listed.map(({ uuid }) => FINDING.at(uuid, numberIn(uuid))));
  return listed.flatMap(({ order }, index) => (heads[index] ? { ...heads[index], order } : []));
}

async function addText(heads: FindingHead[]): Promise<Finding[]> {
  const apart = heads.filter((head) => !isWhole(head));
  const found = await readMany(apart.map(({ uuid, number }) => FINDING_TEXT.at(uuid, number)));
  const texts = new Map(apart.map((head, index) => [head, found[index]]));
  const findings = heads.map(async (head) => {
    const text = texts.get(head);
    if (isWhole(head) || text?.text_version === head.text_version) return join(head, text);
    return (await retryWhileStale(() => findFinding(head.uuid)))?.finding;
  });
  return (await Promise.all(findings)).filter(isPresent);
}

/** A finding may be 3 MB, so this bounds the memory that a list takes. */
const TEXTS_AT_ONCE = 50;

/** Adds their text. One that was edited meanwhile comes back as it is now, so filter the result again. */
export async function* withText(summaries: Stream<FindingSummary>): AsyncIterable<Finding> {
  for await (const heads of inGroups(summaries, TEXTS_AT_ONCE)) yield* await addText(heads);
}
