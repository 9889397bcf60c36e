import { apiAt, connect } from '../api.ts';
import { CommandError } from '../command-error.ts';
import { explain, type Outcome, printable } from '../outcome.ts';
import { endProgress } from '../progress.ts';
import { copyClients } from './clients.ts';
import { destinationAt } from './destination.ts';
import { copyFindings } from './findings.ts';
import { Ledger } from './ledger.ts';
import { copyProjects, storedProjects } from './projects.ts';
import type { Run } from './run.ts';
import { sourceAt } from './source.ts';
import { copyTemplates } from './templates.ts';

interface CopyOptions {
  from: string;
  dryRun: boolean;
}

/** With waits that grow, this outlasts a limit on requests a minute. */
const RETRIES = 14;

function connectSource(address: string) {
  const key = process.env.ASSAY_SOURCE_KEY?.trim();
  if (!key || !/^[!-~]+$/.test(key)) throw new CommandError("Put the source's API key in ASSAY_SOURCE_KEY.");
  return apiAt(address, key, RETRIES);
}

export async function copy(url: string | undefined, { from, dryRun }: CopyOptions): Promise<Outcome> {
  const [sourceApi, api] = [connectSource(from), connect(url, RETRIES)];
  if (sourceApi.origin === api.origin) throw new CommandError('The source is the instance itself.');
  // Anyone else might not see an earlier copy, and would make a second.
  const { data: me } = await api.call('getMe');
  if (me.type !== 'admin') throw new CommandError("ASSAY_API_KEY must be an admin's key.");

  const ledger = new Ledger();
  const destination = destinationAt(api, ledger, dryRun);
  const run: Run = {
    source: sourceAt(sourceApi, ledger),
    destination,
    ledger,
    categoryNamed: await destination.namesIn('listCategories', 'createCategory'),
    projectTypeNamed: await destination.namesIn('listProjectTypes', 'createProjectType'),
  };

  const projects = await run.source.projects().catch((error: unknown) => {
    const reason = explain(error);
    throw reason ? new CommandError(`The source cannot be read. ${reason}`) : error;
  });
  try {
    const stored = await storedProjects(api);
    const clients = await copyClients(run);
    const templates = await copyTemplates(run, projects);
    await copyFindings(run, await copyProjects(run, projects, clients, stored), templates, stored);
  } catch (error) {
    ledger.stop();
    const reason = explain(error);
    if (!reason) throw error;
    endProgress();
    console.error(ledger.outcome(dryRun).lines.map(printable).join('\n'));
    throw new CommandError(`${reason} The copy is not complete: run it again to go on.`);
  }
  return ledger.outcome(dryRun);
}
