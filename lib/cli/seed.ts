import pMap from 'p-map';
import { chunksOf } from '../../shared/domain/collections.ts';
import { inDigits, LIMITS } from '../../shared/domain/limits.ts';
import { type Api, connect } from './api.ts';
import { CommandError } from './command-error.ts';
import { counted, type Outcome } from './outcome.ts';
import { assertAdmin, eraseClient, newTag } from './own-client.ts';
import { showProgress } from './progress.ts';
import { importRows, nth, sampleFinding } from './sample-findings.ts';

interface SeedOptions {
  projects: number;
  findings: number;
  remove?: string;
}

const PARALLEL = { concurrency: 4 };
const ROWS_AN_IMPORT = 1000;
const PROJECTS_A_CLIENT = 5;
const PROJECTS_A_TEAM = 100;

const COMPANIES = ['Freight', 'Bank', 'Health', 'Retail', 'Energy', 'Telecom', 'Insurance'];
const ENGAGEMENTS = [
  'Web application test',
  'API test',
  'Mobile application test',
  'External network test',
  'Internal network test',
];
const STATUSES = [
  'in_progress',
  'completed',
  'completed',
  'not_started',
  'completed',
  'archived',
  'in_progress',
] as const;

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** What tells a seeded team from any other. A seeded client has the tag in a custom field. */
const markOf = (tag: string) => `Made by assay seed, run ${tag}.`;

export async function seed(url: string | undefined, options: SeedOptions): Promise<Outcome> {
  const api = connect(url);
  if (options.findings > options.projects * LIMITS.findingsPerProject) {
    throw new CommandError(
      `A project holds at most ${inDigits(LIMITS.findingsPerProject)} findings. Ask for more projects.`,
    );
  }
  await assertAdmin(api);
  if (options.remove !== undefined) return removeSeed(api, options.remove);

  const tag = newTag();
  // First, so that it is known even if this run dies.
  console.error(`To remove this run's data: assay seed --remove ${tag}`);
  const made = await addSeed(api, tag, options);
  const summary = Object.entries(made).map(([things, count]) => counted(count, things.slice(0, -1)));
  return { result: { tag, ...made }, lines: [`Made ${summary.join(', ')}.`] };
}

async function addSeed(api: Api, tag: string, { projects, findings }: SeedOptions) {
  const makeTeam = (index: number) =>
    api.call('createTeam', { body: { name: `Team ${index + 1} (seed ${tag})`, description: markOf(tag) } });
  const makeClient = (index: number) =>
    api.call('createClient', {
      body: {
        company_name: `Example ${nth(COMPANIES, index)} ${index + 1} (seed ${tag})`,
        website: `https://client-${index + 1}.example.com`,
        custom_fields: { assay_seed: tag },
      },
    });
  const teams = await pMap(upTo(Math.ceil(projects / PROJECTS_A_TEAM)), makeTeam, PARALLEL);
  const clients = await pMap(upTo(Math.ceil(projects / PROJECTS_A_CLIENT)), makeClient, PARALLEL);
  const made = { teams: teams.length, clients: clients.length, projects: 0, findings: 0 };

  async function makeProject(index: number) {
    const body = {
      name: `${nth(ENGAGEMENTS, index)} ${index + 1}`,
      status: nth(STATUSES, index),
      type_id: (index % ENGAGEMENTS.length) + 1,
      client_id: nth(clients, Math.floor(index / PROJECTS_A_CLIENT)).data.id,
      team_id: nth(teams, index).data.id,
    };
    const { uuid } = (await api.call('createProject', { body })).data;
    made.projects += 1;
    const first = Math.floor((findings * index) / projects);
    const count = Math.floor((findings * (index + 1)) / projects) - first;
    for (const offsets of chunksOf(upTo(count), ROWS_AN_IMPORT)) {
      await importRows(
        api,
        uuid,
        offsets.map((offset) => sampleFinding(first + offset)),
      );
      made.findings += offsets.length;
      showProgress(`Seeding: ${made.projects} of ${projects} projects, ${made.findings} of ${findings} findings`);
    }
  }
  await pMap(upTo(projects), makeProject, PARALLEL);
  return made;
}

async function seededClients(api: Api, tag: string) {
  const named = api.list('listClients', { query: { search: `(seed ${tag})` } });
  const read = async ({ id }: { id: number }) => (await api.call('getClient', { path: { client_id: id } })).data;
  const clients = await pMap(named, read, PARALLEL);
  return clients.filter(({ custom_fields }) => custom_fields.assay_seed === tag);
}

async function removeSeed(api: Api, tag: string): Promise<Outcome> {
  const clients = await seededClients(api, tag);
  const { data: allTeams } = await api.call('listTeams');
  const teams = allTeams.filter(({ description }) => description === markOf(tag));
  if (clients.length + teams.length === 0) throw new CommandError(`No run of seed has the tag ${tag}.`);

  for (const [index, client] of clients.entries()) {
    showProgress(`Erasing: ${index} of ${clients.length} clients`);
    await eraseClient(api, client);
  }
  for (const { id } of teams) await api.call('deleteTeam', { path: { team_id: id } });
  return {
    result: { tag, teams: teams.length, clients: clients.length },
    lines: [`Removed ${counted(teams.length, 'team')}, and ${counted(clients.length, 'client')} with their projects.`],
  };
}
