import pMap from 'p-map';
import { clientRoutes } from '../../../shared/contract/clients.ts';
import type { Api } from '../api.ts';
import { Mark, picked } from './destination.ts';
import type { Subject } from './ledger.ts';
import { AT_ONCE, type Run } from './run.ts';

const schema = clientRoutes.createClient.body;

/** The source gives an industry only by its id, which means another one here. */
const FIELDS = Object.keys(schema.shape).filter((field) => field !== 'industry_id');

async function earlierCopies(api: Api) {
  const copies = new Map<string | undefined, { id: number; mark: Mark }>();
  async function read({ id }: { id: number }) {
    const { data } = await api.call('getClient', { path: { client_id: id } });
    const mark = Mark.parse(data.custom_fields);
    copies.set(mark.copied_from, { id, mark });
  }
  await pMap(api.list('listClients'), read, AT_ONCE);
  return copies;
}

/** Gives each client's id here, by its id in the source, and null for one that failed. */
export async function copyClients({ source, destination, ledger }: Run): Promise<Map<string, number | null>> {
  ledger.stage = 'Clients';
  const clients = await source.clients();
  const copies = await earlierCopies(destination.api);
  const ids = new Map<string, number | null>();

  for (const { id, company_name } of clients) {
    const subject: Subject = { kind: 'client', name: company_name, id };
    const from = source.addressOf(`/clients/${id}`);
    const copy = await ledger.attempt(subject, async () => {
      const client = await source.client(id);
      if (client.users.length > 0) ledger.omit('portal users, who must be invited again', subject);
      if (client.industry_id) ledger.omit('the industry', subject);

      const earlier = copies.get(from);
      if (earlier) destination.noteEarlierCopy(subject, earlier.mark);
      const body = picked(client, FIELDS);
      return (
        earlier ??
        destination.create({ subject, from, route: 'createClient', body, schema, marked: { map: 'custom_fields' } })
      );
    });
    ids.set(id, (copy ?? copies.get(from))?.id ?? null);
  }
  return ids;
}
