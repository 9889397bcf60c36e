import { randomUUID } from 'node:crypto';

/*
 * A finding's uuid says where it is stored, so that one read loads it with its project:
 *
 *   pppppppp-pppp-4rrr-vrrr-rrrrrrnnnnnn    p: as in the project's uuid   r: random   n: the finding's number
 *
 * No right depends on a uuid being hard to guess.
 */

const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;
const LOCATOR_LENGTH = 13;
const NUMBER_LENGTH = 6;

export const HIGHEST_NUMBER = 16 ** NUMBER_LENGTH - 1;

/** Findings and templates lie on shelves, by number. Each shelf is a partition, so large imports and lists spread out. */
export const SHELF_SIZE = 250;

export const shelfOf = (number: number): number => Math.floor((number - 1) / SHELF_SIZE);

/** The uuid in lower case, or nothing if it is malformed. */
export function parseUuid(text: string | undefined): string | undefined {
  const uuid = text?.toLowerCase();
  return uuid && UUID.test(uuid) ? uuid : undefined;
}

export function parseId(text: string | undefined): number | undefined {
  return text && /^[1-9]\d{0,11}$/.test(text) ? Number(text) : undefined;
}

/** The part of a uuid that a project and its findings share. */
export const locatorOf = (uuid: string): string => uuid.slice(0, LOCATOR_LENGTH);

export const numberIn = (findingUuid: string): number => Number.parseInt(findingUuid.slice(-NUMBER_LENGTH), 16);

export function newFindingUuid(projectUuid: string, number: number): string {
  const random = randomUUID().slice(LOCATOR_LENGTH, -NUMBER_LENGTH);
  return `${locatorOf(projectUuid)}${random}${number.toString(16).padStart(NUMBER_LENGTH, '0')}`;
}

/** Finds which of these projects a finding is in. */
export function projectFinder<Project extends { uuid: string }>(projects: Project[]) {
  const byLocator = new Map(projects.map((project) => [locatorOf(project.uuid), project]));
  return ({ uuid }: { uuid: string }): Project => {
    const project = byLocator.get(locatorOf(uuid));
    if (!project) throw new Error('The finding is in none of the projects.');
    return project;
  };
}
