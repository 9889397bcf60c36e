import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from '@jest/globals';
import { hostNodePath } from '../../../lib/native-packages.ts';
import { unannounced } from '../../api/events/settle.ts';
import { instanceForFile } from '../../support/instance.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { gatewayEvent } from '../../support/stack/gateway-event.ts';
import { synthesiseStage } from '../../support/stack/synthesis.ts';
import { asText, functionsOf } from '../../support/stack/template.ts';

const node = process.env.ASSAY_TEST_NODE_24 || process.execPath;
const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
if (!version.startsWith('v24.')) {
  if (process.env.ASSAY_TEST_NODE_24) throw new Error(`ASSAY_TEST_NODE_24 names Node ${version}.`);
  console.warn(`The bundles ran on Node ${version}. To run them on Lambda's, name its binary in ASSAY_TEST_NODE_24.`);
}

const { template, directory } = await synthesiseStage();
const functions = functionsOf(template);
const assay = await instanceForFile();
const project = await assay.make.project();
const finding = await assay.make.finding(project);

/** Runs a copy of the asset, far from any node_modules, with the settings that the template gives it. */
async function invoke(name, event) {
  const folder = scratchFolder();
  const [code, eventFile, answerFile] = ['code', 'event', 'answer'].map((part) => join(folder, part));
  cpSync(join(directory, `asset.${functions[name].Code.S3Key.replace('.zip', '')}`), code, { recursive: true });
  writeFileSync(eventFile, JSON.stringify(event));

  const settings = Object.entries(functions[name].Environment.Variables).map(([key, value]) => [key, asText(value)]);
  const env = { ...Object.fromEntries(settings), ...assay.environment, AWS_SDK_UA_APP_ID: name };
  // The layer's packages are for arm64, so this machine's own stand in.
  if (functions[name].Layers) env.NODE_PATH = hostNodePath();
  const runtime = resolve('test/support/stack/lambda-runtime.js');
  await promisify(execFile)(node, [runtime, eventFile, answerFile], { cwd: code, env });
  return readFileSync(answerFile, 'utf8');
}

async function authorize() {
  const { body: _body, isBase64Encoded: _encoded, ...request } = gatewayEvent('/api/v1/me', {}, assay.admin.key);
  const methodArn = 'arn:aws:execute-api:eu-west-1:111111111111:a1b2c3d4e5/live/GET/api/v1/me';
  return JSON.parse(await invoke('authorizer', { ...request, type: 'REQUEST', methodArn }));
}

function readAnswer(name, text) {
  if (functions[name].Environment.Variables.ASSAY_STREAMING === 'false') return JSON.parse(text);
  const [prelude, body] = text.split('\0'.repeat(8));
  return { ...JSON.parse(prelude), body };
}

/** Has the asset take the place of the local function, for the request that `send` makes. */
async function through(name, send) {
  const rule = assay.aws.intercept({ service: 'lambda' }, async ({ input }) => ({
    status: 200,
    headers: {},
    body: await invoke(name, JSON.parse(input.Payload)),
  }));
  const response = await send();
  expect(rule.hits).toBe(1);
  return response;
}

describe(`on Node ${version}, the bundle in cdk.out`, () => {
  const allowed = authorize();

  test('of the authorizer allows a key', async () => {
    const { principalId, policyDocument, context } = await allowed;
    expect([principalId, policyDocument.Statement[0].Effect]).toEqual(['1', 'Allow']);
    // The gateway fails on a list, a map or null here.
    expect(Object.values(context).filter((value) => typeof value === 'object')).toEqual([]);
  });

  const ROUTES = [
    ['findings', '/findings', 200, finding.title],
    ['projects', '/projects', 200, project.name],
    ['clients', '/clients', 200, '"data":[]'],
    ['teams', '/teams', 200, '"data":[]'],
    ['templates', '/templates/vulnerabilities', 200, '"data":[]'],
    ['people', '/me', 200, '"type":"admin"'],
    ['reference', '/categories', 200, 'Injection Attacks'],
    ['settings', '/settings', 200, '"review_required":false'],
    ['audit', '/audit-log', 200, finding.uuid],
    ['attachments', '/retests', 200, '"data":[]'],
    ['reports', '/templates/reports', 200, '"data":[]'],
    ['uploads', '/uploads/{upload_id}', 404, 'Upload not found'],
    ['jobs', '/jobs', 200, '"data":[]'],
    ['webhooks', '/webhooks', 200, '"data":[]'],
    ['system', '/health', 200, '"version"'],
  ];

  test.each(ROUTES)('of %s answers GET %s', async (name, path, status, text) => {
    const { principalId, context } = await allowed;
    const authorizer = { ...context, principalId, integrationLatency: 5 };
    const event = gatewayEvent(`/api/v1${path}`, { upload_id: randomUUID() }, assay.admin.key, authorizer);
    expect(readAnswer(name, await invoke(name, event))).toMatchObject({
      statusCode: status,
      body: expect.stringContaining(text),
    });
  });

  test('of import imports a file', async () => {
    const csv = 'title,impact,probability,cvss\nXSS,low,low,CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H\n';
    const { data } = await through('import', () =>
      assay.admin.upload(`/projects/${project.uuid}/findings/import-csv`, csv),
    );
    expect(data.success_count).toBe(1);
  });

  test.each(['docx', 'pdf'])('of render makes a %s', async (format) => {
    const make = () => assay.admin.post(`/projects/${project.uuid}/reports`, { format, include_drafts: true });
    expect((await through('render', make)).data).toMatchObject({ format, size: expect.any(Number) });
  });

  test('of render has a layer whose machine code is all for arm64', () => {
    const { Content } = template.Resources[functions.render.Layers[0].Ref].Properties;
    const modules = join(directory, `asset.${Content.S3Key.replace('.zip', '')}`, 'nodejs/node_modules');
    const binaries = readdirSync(modules, { recursive: true }).filter((path) => /\.(node|so[.\d]*)$/.test(path));
    const machineOf = (path) => readFileSync(join(modules, path)).readUInt16LE(18);
    const AARCH64 = 183;

    expect(binaries.map(machineOf)).toEqual([AARCH64, AARCH64, AARCH64]);
  });

  test('of sweep runs its tasks', async () => {
    await expect(invoke('sweep', {})).resolves.toBe('null');
  });

  test('of dispatch announces the events of an audit entry', async () => {
    await assay.make.project();
    const [{ sk }] = await unannounced();
    await invoke('dispatch', { Records: [{ dynamodb: { Keys: { sk: { S: sk } } } }] });
    expect((await unannounced()).map((item) => item.sk)).not.toContain(sk);
  });

  test('of deliver passes over a mailbox for which nothing is due', async () => {
    const body = JSON.stringify({ queue: 'deliveryQueue', message: { user_id: 1, webhook_id: 0 } });
    const Records = [{ messageId: '1', body, attributes: { ApproximateReceiveCount: '1' } }];
    await expect(invoke('deliver', { Records })).resolves.toBe('{"batchItemFailures":[]}');
  });

  test('of worker passes over a job that is no longer open', async () => {
    const body = JSON.stringify({ queue: 'jobsQueue', message: { id: randomUUID(), user_id: 1 } });
    const Records = [{ messageId: '1', body, attributes: { ApproximateReceiveCount: '1' } }];
    await expect(invoke('worker', { Records })).resolves.toBe('{"batchItemFailures":[]}');
  });

  test('of every function is among these', () => {
    const tested = [
      'authorizer',
      'deliver',
      'dispatch',
      'import',
      'render',
      'sweep',
      'worker',
      ...ROUTES.map(([name]) => name),
    ];
    expect(tested.sort()).toEqual(Object.keys(functions).sort());
  });
});
