import { isPresent } from '../domain/collections.ts';
import type { Project } from '../domain/project.ts';
import type { Tally } from '../domain/tally.ts';
import { PROJECT, PROJECT_LINK, TALLY } from './kinds.ts';
import { CATALOGUE_SHARDS, type LinkOwner } from './table/key-layout.ts';
import { query, readMany, snapshot } from './table/read.ts';

/** A project with its tally: enough to filter, count and page without reading its text or its findings. */
export interface Listing {
  project: Project;
  tally: Tally;
}

const newestFirst = (listings: Listing[]) => listings.sort((a, b) => b.project.id - a.project.id);

async function readShard(shard: number): Promise<Listing[]> {
  // A project whose uuid starts with the shard's digit lies in it.
  const { keys, get } = await snapshot({ pk: PROJECT.at(shard.toString(16)).pk, prefix: '' });
  const listings = keys.map((key) => {
    const locator = PROJECT.partsOf(key)?.project;
    const project = locator === undefined ? undefined : get(PROJECT.at(locator));
    return project && { project, tally: get(TALLY.at(project.uuid)) ?? {} };
  });
  return listings.filter(isPresent);
}

/** Every project, deleted or not, newest first. */
export async function wholeCatalogue(): Promise<Listing[]> {
  const shards = await Promise.all(Array.from({ length: CATALOGUE_SHARDS }, (_, shard) => readShard(shard)));
  return newestFirst(shards.flat());
}

/** The projects of these owners, deleted or not, newest first. */
export async function catalogueOf(owners: LinkOwner[]): Promise<Listing[]> {
  const links = await Promise.all(owners.map((owner) => query(PROJECT_LINK.under(owner))));
  const uuids = [...new Set(links.flat())];
  const [projects, tallies] = await Promise.all([readMany(uuids.map(PROJECT.at)), readMany(uuids.map(TALLY.at))]);
  return newestFirst(projects.flatMap((project, index) => (project ? [{ project, tally: tallies[index] ?? {} }] : [])));
}
