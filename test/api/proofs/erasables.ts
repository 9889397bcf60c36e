import { dataOf } from '../../support/builders.ts';
import type { TestInstance } from '../../support/instance.ts';
import { csvOf, keptInBucket } from './sample-files.ts';

/** An audit entry keeps the id of its subject and, unannounced, its events, and a receipt the key of its import's result. */
const withoutIds = (pk: string, doc: string) =>
  doc.replace(pk.startsWith('audit/') ? /"(uu)?id":"[\w-]{36}"/g : /"made":"scratch\/[\w/-]+"/, '');

/** Things to erase, and the search for what is left of them. */
export function erasables({ admin, bucket, make, table }: TestInstance) {
  /** Every item and object that holds one of the texts, in its key, its content or its metadata. */
  async function tracesOf(...texts: string[]) {
    const items = (await table.items()).map(({ pk, sk, doc = '', object = '' }) => ({
      name: `${pk} ${sk}`,
      content: `${pk} ${sk} ${withoutIds(pk, doc)} ${object}`,
    }));
    const objects = (await bucket.objects()).map(({ key, bytes, metadata }) => ({
      name: key,
      content: `${key} ${JSON.stringify(metadata)} ${bytes}`,
    }));
    const traces = [...items, ...objects].filter(({ content }) => texts.some((text) => content.includes(text)));
    return traces.map(({ name }) => name);
  }

  /** A finding with the word in every place that a finding can reach. */
  async function fullFinding(project, word: string) {
    const file = csvOf([word], { status: 'done', poc: keptInBucket(word) });
    const [{ uuid }] = (await dataOf(admin.upload(`/projects/${project.uuid}/findings/import-csv`, file)))
      .imported_findings;
    const path = `/findings/${uuid}`;
    // JSON spells each of these characters in six bytes, which takes the finding's own item to the bucket too.
    await dataOf(
      admin.patch(path, { poc: keptInBucket(`${word} again`), description: word + '\u0001'.repeat(60_000) }),
    );
    const [deleted] = await Promise.all([
      dataOf(admin.upload(`${path}/evidence`, word, `${word}.txt`), 201),
      dataOf(admin.upload(`${path}/evidence`, word, 'kept.txt', { fields: { caption: word } }), 201),
      dataOf(admin.post(`${path}/comments`, { body: keptInBucket(word) }), 201),
      dataOf(admin.post(`${path}/retests`, { note: word }), 201),
    ]);
    await dataOf(admin.delete(`${path}/evidence/${deleted.id}`));
    return path;
  }

  /** A client with the word in every place that a client can reach. */
  async function fullClient(word: string) {
    const [company, team, tester] = await Promise.all([
      make.company({ company_name: word, custom_fields: { word } }),
      make.team(),
      make.user('pentester'),
    ]);
    const fields = { name: word, description: word, client_id: company.id, team_id: team.id };
    const project = await make.project({ ...fields, executive_summary: keptInBucket(word), status: 'archived' });
    const path = `/projects/${project.uuid}`;
    const finding = await fullFinding(project, word);

    const invite = (name: string) =>
      dataOf(admin.post(`/clients/${company.id}/users/invite`, { name, email: `${name}@example.com` }), 201);
    const [user, leaver, deletedProject] = await Promise.all([
      invite(word),
      invite(`left-${word}`),
      make.project(fields),
      dataOf(admin.put(`${path}/members/${tester.id}`)),
      dataOf(admin.put(`${path}/narrative`, { sections: [{ title: word, body: keptInBucket(word) }] })),
      dataOf(admin.upload(`${path}/evidence`, word, `${word}.txt`), 201),
      dataOf(admin.upload(`${path}/reports/upload`, `%PDF-1.7 ${word}`, 'report.pdf'), 201),
    ]);
    const portal = await make.key(user, { name: word });
    await Promise.all([
      dataOf(portal.post(`${finding}/comments`, { body: word }, { 'idempotency-key': word }), 201),
      dataOf(admin.delete(`/clients/${company.id}/users/${leaver.id}`)),
      dataOf(admin.delete(`/projects/${deletedProject.uuid}`)),
    ]);
    return {
      path,
      project,
      portal,
      erase: () => admin.post(`/clients/${company.id}/purge`, { confirm: word }),
      marks: [
        word,
        ...[project, deletedProject].map(({ uuid }) => uuid.slice(0, 13)),
        ...[`client/${company.id} `, `client/${company.id}/`, `user/${user.id} `, `key/${portal.keyId} `],
      ],
    };
  }

  return { tracesOf, fullFinding, fullClient };
}
