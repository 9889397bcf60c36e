import * as z from 'zod';
import { ApiError } from '../../../shared/api-client/api-error.ts';
import type { Api } from '../api.ts';
import type { Ledger } from './ledger.ts';

// The source may be any server with the same routes, so only what names a thing is required of it.

/** A field that is missing, or is not as expected, is absent. */
const ifGiven = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const id = z.union([z.int(), z.string().min(1)]).transform(String);
const number = ifGiven(z.number());
const label = z.string().catch('');
const Named = z.object({ id: ifGiven(id), name: z.string() });

/** An entry of a reference list, which a source may give by its id alone. */
const Reference = z.union([
  z.object({ id: ifGiven(id), name: ifGiven(z.string()) }),
  id.transform((value) => ({ id: value, name: undefined })),
]);
export type Reference = z.output<typeof Reference>;
const references = z.array(Reference).catch([]);

const Client = z.looseObject({ id, company_name: label, users: z.array(z.unknown()).catch([]) });

const Template = z.looseObject({ id, title: label, categories: references, project_types: references });
export type SourceTemplate = z.output<typeof Template>;

const Project = z.looseObject({
  id: number,
  uuid: id,
  name: label,
  client_id: ifGiven(id.nullable()),
  client: ifGiven(z.object({ id }).nullable()),
  project_type: ifGiven(Named),
});
export type SourceProject = z.output<typeof Project>;

const Finding = z.looseObject({
  id: number,
  uuid: id,
  title: label,
  order: number,
  user: ifGiven(Named),
  created_at: ifGiven(z.string()),
  template_id: ifGiven(id),
  vulnerability_id: ifGiven(id),
  categories: references,
});
export type SourceFinding = z.output<typeof Finding>;

const Page = z.object({
  data: z.array(z.unknown()),
  total: number,
  meta: ifGiven(z.object({ last_page: z.number(), total: number })),
});

const CLIENT_SORTS = ['company_name', 'website', 'contact_person_name', 'contact_email', 'contact_phone'] as const;
const CLIENT_ORDERS = CLIENT_SORTS.flatMap((sortBy) =>
  (['asc', 'desc'] as const).map((sortDirection) => ({ per_page: 100, sortBy, sortDirection })),
);

/** Asks for the first page with no `page`, which gives a whole list where the source can. */
type PageReader = (query: { page?: number }) => Promise<unknown>;

function read<Value>(schema: z.ZodType<Value>, answer: unknown, path: string): Value {
  const { success, data } = schema.safeParse(answer);
  if (!success) throw new ApiError(200, `GET ${path} got an answer that is not in the API's form.`);
  return data;
}

export type Source = ReturnType<typeof sourceAt>;

/** Only ever reads. */
export function sourceAt(api: Api, ledger: Ledger) {
  /** Every item of a list, once. Each further reader has the same list in another order, for when items are missing. */
  async function list<Item>(
    path: string,
    readers: PageReader[],
    schema: z.ZodType<Item>,
    keyOf: (item: Item) => string,
  ) {
    const items = new Map<string, Item>();
    let total = 0;
    for (const readPage of readers) {
      for (let page = 1, before = ''; ; page += 1) {
        const { data, meta, ...totals } = read(Page, await readPage(page === 1 ? {} : { page }), path);
        const found = data.flatMap((item) => schema.safeParse(item).data ?? []);
        for (const item of found) items.set(keyOf(item), item);
        total = meta?.total ?? totals.total ?? data.length;
        // A source that knows no `page` gives the first one again.
        const keys = found.map(keyOf).join();
        if (page >= (meta?.last_page ?? 1) || keys === before) break;
        before = keys;
      }
      if (items.size >= total) return [...items.values()];
    }
    ledger.fault(`GET ${path} counts ${total} items, but only ${items.size} could be read.`);
    return [...items.values()];
  }

  const byId = (item: { id: string }) => item.id;
  const byUuid = (item: { uuid: string }) => item.uuid;
  const oldestFirst = (a: { id?: string | number }, b: typeof a) => Number(a.id) - Number(b.id) || 0;

  return {
    /** Stands in each copy, by which a later run knows it. */
    addressOf: (path: string) => `${new URL(api.origin).host}${path}`,
    async clients() {
      const readers = CLIENT_ORDERS.map(
        (order): PageReader =>
          (query) =>
            api.call('listClients', { query: { ...order, ...query } }),
      );
      return (await list('/clients', readers, Client, byId)).sort(oldestFirst);
    },
    async client(client_id: string) {
      return read(Client, (await api.call('getClient', { path: { client_id } })).data, `/clients/${client_id}`);
    },
    async templates() {
      const reader: PageReader = (query) => api.call('listTemplates', { query });
      return (await list('/templates/vulnerabilities', [reader], Template, byId)).sort(oldestFirst);
    },
    async projects() {
      const reader: PageReader = (query) => api.call('listProjects', { query });
      return (await list('/projects', [reader], Project, byUuid)).sort(oldestFirst);
    },
    async findingsOf(project_uuid: string) {
      const reader: PageReader = (query) => api.call('listProjectFindings', { path: { project_uuid }, query });
      const findings = await list(`/projects/${project_uuid}/findings`, [reader], Finding, byUuid);
      return findings.sort((a, b) => (a.order ?? 0) - (b.order ?? 0) || oldestFirst(a, b));
    },
    async finding(finding_uuid: string) {
      return read(
        Finding,
        (await api.call('getFinding', { path: { finding_uuid } })).data,
        `/findings/${finding_uuid}`,
      );
    },
  };
}
