import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { serve, serveUntilReady } from '../lib/local/serve-process.ts';
import { dataOf } from '../support/builders.ts';
import { callerFor } from '../support/caller.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

test('--demo fills a new instance once, and prints links that sign in its admin and its client', async () => {
  const data = scratchFolder();
  const first = serve(['--port', '0', '--data', data, '--demo']);
  const failed = first.ended.then(({ stderr }) => [stderr]);
  const welcome = String(await Promise.race([once(first.child.stdout, 'data'), failed]));

  const users = [];
  for (const [, url, token] of welcome.matchAll(/(http\S+)\/#\/sign-in\/(\w+)/g)) {
    users.push(await dataOf(callerFor(url).post('/sign-in/accept', { token }), 201));
  }
  expect(users.map(({ user }) => user.type)).toEqual(['admin', 'client']);
  first.child.kill();
  await first.ended;

  const second = await serveUntilReady(data, '--demo');
  const admin = second.as(users[0].key);
  const projects = await dataOf(admin.get('/projects'));
  expect(projects.map(({ findings_count }) => findings_count).sort((a, b) => a - b)).toEqual([3, 3, 4, 5, 12]);
  const findings = await dataOf(admin.get('/findings'));
  const shown = ['reference', 'assignee', 'acceptance', 'previous_finding', 'fixed_at'];
  expect(shown.filter((name) => findings.some((finding) => finding[name]))).toEqual(shown);
  expect(new Set(findings.map(({ review_state }) => review_state))).toEqual(
    new Set([null, 'requested', 'changes_requested', 'approved']),
  );
  expect(await dataOf(admin.get('/findings?deleted=true'))).toMatchObject([
    { title: 'The mail server accepts TLS 1.0' },
  ]);
  const { stdout, stderr } = await second.stop();
  expect(stdout.trimEnd().split('\n')).toHaveLength(1);
  expect(stderr).toContain('--demo added nothing');
});
