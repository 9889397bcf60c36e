import { randomUUID } from 'node:crypto';
import type { Api } from './api.ts';
import { CommandError } from './command-error.ts';
import { explain } from './outcome.ts';
import { whileWaiting } from './progress.ts';

// Test data goes under clients made for it, so that erasing those removes all of it and nothing else.

export const newTag = (): string => randomUUID().slice(0, 8);

export async function assertAdmin(api: Api): Promise<void> {
  const { data: me } = await api.call('getMe');
  if (me.type !== 'admin')
    throw new CommandError("This command needs an admin's key, since only an admin can erase what it makes.");
}

export async function eraseClient(api: Api, { id, company_name }: { id: number; company_name: string }): Promise<void> {
  const { data: projects } = await api.call('listProjects', { query: { client_id: id } });
  for (const { uuid } of projects) {
    await api.call('setProjectStatus', { path: { project_uuid: uuid }, body: { status: 'archived' } });
  }
  await api.call('purgeClient', { path: { client_id: id }, body: { confirm: company_name } });
}

/** Erases the client however `work` ends. If it cannot, `leftovers` says what to erase by hand. */
export async function withOwnClient<Result>(api: Api, purpose: string, work: (clientId: number) => Promise<Result>) {
  const company_name = `Assay ${purpose} ${newTag()}`;
  const { id } = (await api.call('createClient', { body: { company_name } })).data;
  const erase = () =>
    whileWaiting('Removing the test data', eraseClient(api, { id, company_name })).then(
      () => null,
      (error) =>
        `Client ${id}, "${company_name}", is left: archive its projects and purge it. ${explain(error) ?? error}`,
    );

  let result: Result;
  try {
    result = await work(id);
  } catch (error) {
    const leftovers = await erase();
    if (leftovers) console.error(leftovers);
    throw error;
  }
  return { result, leftovers: await erase() };
}
