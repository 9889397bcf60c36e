import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { FINDING, sarif } from '../../support/samples.ts';

const assay = await instanceForFile();
const { admin, aws, make } = assay;
const { project, manager, pentester, client } = await make.engagement({ review_required: true });
const [tester, list] = [pentester.api, `/projects/${project.uuid}/findings`];

const review = (by, { uuid }, action, more = {}) => by.post(`/findings/${uuid}/review`, { action, ...more });
const read = ({ uuid }) => dataOf(admin.get(`/findings/${uuid}`));

async function approved(finding) {
  await dataOf(review(tester, finding, 'request'));
  return dataOf(review(manager.api, finding, 'approve'));
}

describe('a review', () => {
  test('is asked for, sent back and approved, and waits each time for the one whose move it is', async () => {
    const finding = await make.finding(project, {}, tester);
    const isWaiting = async ({ api }) =>
      (await dataOf(api.get('/findings?waiting_for_me=true'))).some(({ uuid }) => uuid === finding.uuid);
    const waiting = () => Promise.all([pentester, manager].map(isWaiting));

    await dataOf(review(tester, finding, 'request', { reviewer_id: manager.id }));
    expect(await waiting()).toEqual([false, true]);
    await dataOf(review(manager.api, finding, 'request_changes', { note: 'Add the request.' }));
    expect(await waiting()).toEqual([true, false]);
    expect(await approved(finding)).toMatchObject({ status: 'done', reviewer: { id: manager.id } });
    expect(await waiting()).toEqual([false, false]);

    const comments = `/findings/${finding.uuid}/comments`;
    expect(await dataOf(tester.get(comments))).toMatchObject([{ body: 'Add the request.', internal: true }]);
    expect(await dataOf(client.api.get(comments))).toEqual([]);
  });

  test('is not answered unasked, or by the one who asked', async () => {
    const finding = await make.finding(project);
    expect((await review(manager.api, finding, 'approve')).status).toBe(409);
    await dataOf(review(admin, finding, 'request'));
    expect((await review(admin, finding, 'approve')).status).toBe(403);
    expect((await read(finding)).status).toBe('draft');
  });

  test('names only staff who see the finding', async () => {
    const [finding, stranger] = await Promise.all([make.finding(project), make.user('pentester')]);
    for (const { id } of [stranger, client]) {
      expect((await review(tester, finding, 'request', { reviewer_id: id })).body.errors).toHaveProperty('reviewer_id');
      const assigned = await tester.patch(`/findings/${finding.uuid}`, { assignee_id: id });
      expect(assigned.body.errors).toHaveProperty('assignee_id');
    }
  });

  test('in a batch lists what it refuses, and changes the rest', async () => {
    const [asked, unasked] = await Promise.all([make.finding(project), make.finding(project)]);
    await dataOf(review(tester, asked, 'request'));

    const { body } = await manager.api.patch(`/findings?ids=${asked.uuid},${unasked.uuid}`, { review: 'approve' });

    expect(body).toMatchObject({ updated_count: 1, refused: [{ uuid: unasked.uuid }] });
    expect([(await read(asked)).status, (await read(unasked)).status]).toEqual(['done', 'draft']);
  });

  test("has its own time in the history, though it leaves the finding's updated_at", async () => {
    const finding = await make.finding(project);
    await sleep(1000 - (Date.now() % 1000));

    const { updated_at } = await dataOf(review(tester, finding, 'request'));

    const [asked] = await dataOf(tester.get(`/findings/${finding.uuid}/history`));
    expect(updated_at).toBe(finding.updated_at);
    expect(Date.parse(asked.created_at)).toBeGreaterThan(Date.parse(updated_at));
  });

  test('is undone by a change of content or evidence, and by nothing else', async () => {
    const finding = await approved(await make.finding(project, { poc: 'Steps' }));
    const path = `/findings/${finding.uuid}`;
    const harmless = { poc: 'Steps', internal_notes: 'A note', due_date: '2100-01-01', remediation_stage: 'partial' };

    expect((await dataOf(tester.patch(path, harmless))).review_state).toBe('approved');
    expect((await dataOf(manager.api.patch(path, { poc: 'Other steps' }))).review_state).toBeNull();
    await approved(finding);
    await dataOf(manager.api.upload(`${path}/evidence`, 'Proof', 'proof.txt'), 201);
    expect((await read(finding)).review_state).toBeNull();
  });
});

describe('where review is required', () => {
  test('not even an admin takes a finding out of draft another way', async () => {
    const [finding, template] = await Promise.all([make.finding(project), make.template()]);
    const attempts = await Promise.all([
      admin.post(list, { ...FINDING, status: 'done' }),
      admin.post(`${list}/template`, { template_id: template.id, status: 'in-progress' }),
      admin.put(`/findings/${finding.uuid}`, { status: 'done' }),
    ]);

    expect(attempts.map(({ body }) => Object.keys(body.errors))).toEqual([['status'], ['status'], ['status']]);
    const batch = await admin.patch(`/findings?ids=${finding.uuid}`, { status: 'done' });
    expect(batch.body).toMatchObject({ updated_count: 0, refused: [{ uuid: finding.uuid }] });
  });

  test('imported rows arrive as drafts, with a warning', async () => {
    const file = 'title,impact,probability,status\nImported,low,low,done\n';
    const { imported_findings, warnings } = await dataOf(admin.upload(`${list}/import-csv`, file));

    expect((await read(imported_findings[0])).status).toBe('draft');
    expect(warnings).toEqual([expect.stringContaining('requires review')]);
  });

  test('a pentester changes released content by no route until it is a draft again', async () => {
    const finding = await make.finding(project);
    const path = `/findings/${finding.uuid}`;
    const evidence = await dataOf(tester.upload(`${path}/evidence`, 'Proof', 'proof.txt'), 201);
    const [before, other] = [await approved(finding), await approved(await make.finding(project, { poc: 'More' }))];

    const attempts = await Promise.all([
      tester.patch(path, { impact: 'low' }),
      tester.patch(`${path}/remediation`, { remediation_stage: 'partial', remediation: 'Ignore it.' }),
      tester.upload(`${path}/evidence`, 'More', 'more.txt'),
      tester.patch(`${path}/evidence/${evidence.id}`, { caption: 'Changed' }),
      tester.delete(`${path}/evidence/${evidence.id}`),
      tester.post(`${path}/merge`, { uuids: [other.uuid] }),
    ]);

    expect(attempts.map(({ status }) => status)).toEqual(attempts.map(() => 409));
    expect((await tester.patch(`/findings?ids=${finding.uuid}`, { impact: 'low' })).body.refused).toHaveLength(1);
    expect(await read(finding)).toMatchObject({ impact: before.impact, updated_at: before.updated_at });
    await dataOf(tester.patch(path, { status: 'draft', impact: 'low' }));
    expect((await client.api.get(path)).status).toBe(404);
  });

  test('a pentester can send a scanned, released finding back as it was read', async () => {
    const scanned = await dataOf(tester.upload(`${list}/import-scan`, sarif(['sent-back', 'a.js']), 'scan.sarif'));
    const finding = await approved(scanned.imported_findings[0]);

    expect(await dataOf(tester.put(`/findings/${finding.uuid}`, finding))).toEqual(finding);
  });

  test('a scan leaves a released finding alone, and says so', async () => {
    const scan = (file) => dataOf(tester.upload(`${list}/import-scan`, sarif(['rule', file]), 'scan.sarif'));
    const finding = await approved((await scan('first.js')).imported_findings[0]);

    const result = await scan('second.js');

    expect(result).toMatchObject({ updated_count: 0, warnings: [expect.stringContaining(finding.title)] });
    expect((await read(finding)).affected_hosts).toEqual(finding.affected_hosts);
  });
});

describe('where review becomes required while an import runs', () => {
  async function requiredMeanwhile({ uuid }, isHeld, send) {
    const held = aws.hold((call) => call.function === 'import' && isHeld(call));
    const importing = dataOf(send());
    await held.reached;
    await dataOf(admin.patch(`/projects/${uuid}`, { review_required: true }));
    held.release();
    return importing;
  }

  test('its rows arrive as drafts', async () => {
    const open = await make.project();
    const findings = `/projects/${open.uuid}/findings`;
    const file = 'title,impact,probability,status\nImported,low,low,done\n';

    const { warnings } = await requiredMeanwhile(
      open,
      ({ operation }) => operation === 'BatchWriteItem',
      () => admin.upload(`${findings}/import-csv`, file),
    );

    expect((await dataOf(admin.get(findings))).map(({ status }) => status)).toEqual(['draft']);
    expect(warnings).toEqual([expect.stringContaining('requires review')]);
  });

  test('a scan leaves a released finding alone', async () => {
    const open = await make.project();
    const scan = (file) => admin.upload(`/projects/${open.uuid}/findings/import-scan`, sarif(['rule', file]), 'scan');
    const [{ uuid }] = (await dataOf(scan('first.js'))).imported_findings;
    const finding = await dataOf(admin.patch(`/findings/${uuid}`, { status: 'done' }));

    const result = await requiredMeanwhile(
      open,
      ({ operation }) => operation === 'PutObject',
      () => scan('second.js'),
    );

    expect((await read(finding)).affected_hosts).toEqual(finding.affected_hosts);
    expect(result).toMatchObject({ updated_count: 0, warnings: [expect.stringContaining(finding.title)] });
  });
});
