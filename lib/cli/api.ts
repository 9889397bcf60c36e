import { type Client, type ClientOptions, createClient } from '../../shared/api-client/client.ts';
import { parseUuid } from '../../shared/domain/locator.ts';
import { CommandError } from './command-error.ts';
import { showProgress } from './progress.ts';

/** With its key, for `smoke` and `load`, which also send requests that no client would. */
export type Api = Client & { key: string };

/** The instance at `address` or ASSAY_URL, as the holder of ASSAY_API_KEY. */
export function connect(address = process.env.ASSAY_URL, retries?: number): Api {
  if (!address) throw new CommandError("Give the instance's address as an argument, or in ASSAY_URL.");
  const key = process.env.ASSAY_API_KEY?.trim();
  if (!key) throw new CommandError('Put an API key in ASSAY_API_KEY.');
  if (!/^asy_\w+$/.test(key)) throw new CommandError('ASSAY_API_KEY does not hold an API key: those start with asy_.');
  return apiAt(address, key, retries);
}

export function apiAt(url: string, key: string, retries?: number): Api {
  const onRetry: ClientOptions['onRetry'] = ({ status }) =>
    showProgress(`${url} ${status === 0 ? 'gave no answer' : 'is busy'}. Trying again`);
  try {
    return { ...createClient({ url, key, retries, onRetry }), key };
  } catch (error) {
    throw error instanceof TypeError ? new CommandError(error.message) : error;
  }
}

/** The uuid of the project that `--project` names. */
export async function findProject(api: Api, project: string): Promise<string> {
  const uuid = parseUuid(project);
  if (uuid) return uuid;

  const { data: found } = await api.call('listProjects', { query: { search: project } });
  const [first, ...others] = found.filter(({ name }) => name === project);
  if (!first) {
    const alike = found.slice(0, 5).map(({ name }) => `"${name}"`);
    const advice = alike.length > 0 ? `Did you mean ${alike.join(' or ')}?` : 'Give its exact name, or its uuid.';
    throw new CommandError(`No project that you can see is named "${project}". ${advice}`);
  }
  if (others.length === 0) return first.uuid;
  throw new CommandError(
    `Several projects have that name. Choose one: ${[first, ...others].map((one) => one.uuid).join(', ')}.`,
  );
}
