import { sum } from '../../domain/counts.ts';
import { locatorOf, numberIn } from '../../domain/locator.ts';
import type { Project } from '../../domain/project.ts';
import { detailsIn, hasRightDetails, isBookkeeping, withoutDetails } from '../../domain/tally-details.ts';
import { isShown } from '../documents.ts';
import { expiryNoteOf } from '../findings/acceptances.ts';
import {
  ACCEPTANCE_EXPIRY,
  FINDING,
  FINDING_TEXT,
  IMPORT_MARKERS,
  LAST_NUMBERS,
  OPEN_RETEST,
  PROJECT,
  PROJECT_COUNTS,
  PROJECT_LINK,
  TALLY,
} from '../kinds.ts';
import { listsOfProject } from '../links.ts';
import { countsHeldBy } from '../projects.ts';
import { nameOf } from '../table/items.ts';
import type { LinkOwner } from '../table/key-layout.ts';
import { put, remove, set, unchanged } from '../table/writes.ts';
import type { Survey } from './survey.ts';
import { ABSENT, compareCounts, mendWith, type Suspect } from './suspect.ts';

export function projectSuspects(survey: Survey): Suspect[] {
  // A project that is being erased loses its parts one by one, and a repeat of the erasure finishes that.
  const projects = [...survey.projects.values()].filter(({ erasing, unfinished }) => !erasing && !unfinished);
  const checks = [tally, lastNumbers, missingLinks, missingTexts, unlistedRetests, unscheduledAcceptances];
  return [
    ...projects.flatMap((project) => checks.flatMap((check) => check(survey, project))),
    ...strayLinks(survey),
    ...strayRetests(survey),
    ...projectCounts(survey),
  ];
}

const asSeen = (project: Project) => unchanged(PROJECT.at(project.uuid), project);

function tally(survey: Survey, project: Project): Suspect[] {
  const holdings = survey.holdingsOf(project.uuid);
  if (!holdings.isCountable) return [];
  const [stored, markers] = [survey.counts(TALLY.at(project.uuid)), survey.counts(IMPORT_MARKERS.at(project.uuid))];
  const shown = [...holdings.tallies].filter(([import_id]) => isShown({ import_id }, markers));
  const counted = sum(shown.map(([, part]) => part));
  // Reports are counted even once deleted, so nothing is left to recount them from.
  const kept = Object.entries(stored ?? {}).filter(([cell]) => cell.startsWith('reports/') || isBookkeeping(cell));
  // Details that the tally itself calls wrong are counted again by their next reader.
  const details = detailsIn(hasRightDetails(stored ?? {}) ? counted : (stored ?? {}));
  return compareCounts({
    kind: 'tally',
    key: TALLY.at(project.uuid),
    stored,
    expected: sum([withoutDetails(counted), details, Object.fromEntries(kept)]),
    required: ['total'],
    witness: [holdings.fingerprint(), markers],
    guards: [asSeen(project)],
  });
}

function lastNumbers(survey: Survey, project: Project): Suspect[] {
  const key = LAST_NUMBERS.at(project.uuid);
  const [stored, { number, order }] = [survey.counts(key), survey.holdingsOf(project.uuid).highest];
  return compareCounts({
    kind: 'counter',
    key,
    stored,
    expected: { number: Math.max(number, stored?.number ?? 0), order: Math.max(order, stored?.order ?? 0) },
    required: ['number', 'order'],
    witness: project.version,
    guards: [asSeen(project)],
  });
}

const linksOf = (project: Project) => listsOfProject(project).map((owner) => PROJECT_LINK.at(owner, project.uuid));

function missingLinks(survey: Survey, project: Project): Suspect[] {
  return linksOf(project)
    .filter((key) => !survey.stored(key))
    .map((key) => ({
      kind: 'project-link',
      subject: nameOf(key),
      detail: `project ${project.id} is missing from this list`,
      witness: project.version,
      mend: mendWith([set(key, project.uuid), asSeen(project)]),
    }));
}

function strayLinks(survey: Survey): Suspect[] {
  return survey.allStored(PROJECT_LINK).flatMap((link) => {
    const project = survey.projects.get(link.sk);
    if (project && linksOf(project).some(({ pk }) => pk === link.pk)) return [];
    return {
      kind: 'project-link',
      subject: nameOf(link),
      detail: 'the project does not belong in this list',
      witness: project?.version,
      mend: mendWith([remove(link), unchanged(PROJECT.at(link.sk), project ?? ABSENT)]),
    };
  });
}

function projectCounts(survey: Survey): Suspect[] {
  const projects = [...survey.projects.values()];
  const storedOwners = survey.allStored(PROJECT_COUNTS).map(({ pk }) => pk as LinkOwner);
  // Of every project, since one that has left an owner since the count was read is no longer among its own.
  const witness = projects.map(({ id, version }) => `${id}/${version}`).join();
  return [...new Set([...storedOwners, ...projects.flatMap(listsOfProject)])].flatMap((owner) => {
    const key = PROJECT_COUNTS.at(owner);
    const expected = sum(projects.map((project) => countsHeldBy(project, owner)));
    return compareCounts({ kind: 'project-counts', key, stored: survey.counts(key), expected, witness });
  });
}

function missingTexts(survey: Survey, project: Project): Suspect[] {
  const { findings, textVersions } = survey.holdingsOf(project.uuid);
  return [...findings].flatMap(([number, head]) => {
    const stored = textVersions.get(number);
    const isSound = head.text_version === undefined || stored === null || stored === head.text_version;
    if (isSound || !isShown(head, survey.counts(IMPORT_MARKERS.at(project.uuid)))) return [];
    const detail = `the text of finding ${head.uuid} is missing, or of another version`;
    return {
      kind: 'text',
      subject: nameOf(FINDING_TEXT.at(project.uuid, number)),
      detail,
      witness: [head.version, stored],
    };
  });
}

function unlistedRetests(survey: Survey, project: Project): Suspect[] {
  const { findings, unansweredRetests } = survey.holdingsOf(project.uuid);
  return unansweredRetests.flatMap(({ key, id, number }) => {
    const head = findings.get(number);
    if (!head || head.deleted_at || survey.openRetests.some(({ finding_uuid }) => finding_uuid === head.uuid))
      return [];
    const entryKey = OPEN_RETEST.at(head.uuid);
    return {
      kind: 'open-retest',
      subject: nameOf(entryKey),
      detail: `retest ${id} is open, but not listed`,
      witness: [id, head.version],
      mend: mendWith([
        put(entryKey, { version: 1, finding_uuid: head.uuid, retest_id: id }),
        unchanged(key, { version: 1 }),
        unchanged(FINDING.at(head.uuid, number), head),
      ]),
    };
  });
}

function unscheduledAcceptances(survey: Survey, project: Project): Suspect[] {
  return survey.holdingsOf(project.uuid).expiring.flatMap((finding) => {
    const key = ACCEPTANCE_EXPIRY.at(finding.uuid);
    if (survey.expiryDays.get(finding.uuid) === finding.acceptance?.expires_on) return [];
    return {
      kind: 'acceptance',
      subject: nameOf(key),
      detail: `the accepted risk of finding ${finding.uuid} would not expire on its day`,
      witness: finding.version,
      mend: mendWith([expiryNoteOf(finding), unchanged(FINDING.at(finding.uuid, numberIn(finding.uuid)), finding)]),
    };
  });
}

function strayRetests(survey: Survey): Suspect[] {
  return survey.openRetests.flatMap(({ finding_uuid, retest_id }) => {
    const { findings, unansweredRetests } = survey.holdingsOf(finding_uuid);
    const isBeingErased = survey.projects.get(locatorOf(finding_uuid))?.erasing;
    if (isBeingErased || unansweredRetests.some(({ id }) => id === retest_id)) return [];
    const [key, number] = [OPEN_RETEST.at(finding_uuid), numberIn(finding_uuid)];
    // No other retest can be opened while the entry is there, and an answer would change the finding.
    const head = findings.get(number);
    return {
      kind: 'open-retest',
      subject: nameOf(key),
      detail: `retest ${retest_id} is listed, but not open`,
      witness: [retest_id, head?.version],
      mend: mendWith([remove(key), unchanged(FINDING.at(finding_uuid, number), head ?? ABSENT)]),
    };
  });
}
