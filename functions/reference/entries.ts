import type { ReferenceTarget } from '../../shared/access/targets.ts';
import { entryOf, type ReferenceList } from '../../shared/domain/names.ts';
import { type PageQuery, pageOf, paginate } from '../../shared/domain/paging.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import type { Actor } from '../../shared/store/audit.ts';
import { loadNames, saveNames } from '../../shared/store/names.ts';

// The three reference lists behave alike.

const SUBJECTS = {
  categories: 'category',
  project_types: 'project_type',
  industries: 'industry',
} as const satisfies Record<ReferenceList, string>;

export const list = (kind: ReferenceList) => ({
  run: async ({ query }: { query: PageQuery }) => paginate((await loadNames())[kind], pageOf(query)),
});

export const create = (kind: ReferenceList) => ({
  async run({ actor, body }: { actor: Actor; body: { name: string } }) {
    const names = await loadNames();
    // Entries are never removed, so the next id follows from their number.
    const entry = { id: names[kind].length + 1, name: body.name };
    await saveNames(
      actor,
      { action: `${SUBJECTS[kind]}.created`, id: entry.id },
      nextVersion(names, { [kind]: [...names[kind], entry] }),
    );
    return { data: entry };
  },

  repeat: async (_: unknown, id: string) => ({
    data: orNotFound('Entry', entryOf((await loadNames())[kind], Number(id))),
  }),
});

export const rename = (kind: ReferenceList) => ({
  async run({
    actor,
    target: { names, entry },
    body,
  }: {
    actor: Actor;
    target: ReferenceTarget;
    body: { name?: string };
  }) {
    const renamed = { ...entry, ...body };
    const entries = names[kind].map((other) => (other === entry ? renamed : other));
    await saveNames(
      actor,
      { action: `${SUBJECTS[kind]}.updated`, id: entry.id },
      nextVersion(names, { [kind]: entries }),
    );
    return { data: renamed };
  },
});
