import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { listenOnLoopback, readBody } from '../../../lib/local/loopback.ts';
import type { TestInstance } from '../../support/instance.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const COMMAND = fileURLToPath(new URL('../../../bin/assay.js', import.meta.url));

const stops = [];
afterAll(() => Promise.all(stops.map((stop) => stop())));

/** Runs `assay` as a user would, with none of this process's settings for Assay or AWS. */
export function assayCommand(args: string[], env = {}, cwd?: string) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ASSAY|AWS)_/.test(name));
  const child = spawn(process.execPath, [COMMAND, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), AWS_EC2_METADATA_DISABLED: 'true', ...env },
  });
  stops.push(() => child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      output[name] += chunk;
    });
  }
  const ended = new Promise((resolve) => child.once('close', resolve)).then((code) => ({
    code,
    ...output,
    json: args.includes('--json') && output.stdout ? JSON.parse(output.stdout) : undefined,
  }));
  return Object.assign(ended, { child });
}

async function listen(listener) {
  const server = await listenOnLoopback(listener);
  stops.push(server.stop);
  return server.url;
}

/** With a new, self-signed certificate, whose path it returns. */
export async function listenWithTls(onSocket) {
  const [key, certificate] = ['key.pem', 'certificate.pem'].map((name) => join(scratchFolder(), name));
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1'.split(' ');
  execFileSync('openssl', [...request, '-keyout', key, '-out', certificate], { stdio: 'pipe' });
  const server = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, onSocket);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  stops.push(() => server.close());
  return { url: `https://127.0.0.1:${server.address().port}`, certificate };
}

/** The command as the holder of the instance's admin key runs it. */
export const overHttp =
  (instance: TestInstance) =>
  (...args: string[]) =>
    assayCommand(args, { ASSAY_URL: instance.url, ASSAY_API_KEY: instance.admin.key });

/** The command with AWS settings that lead to a stand-in for CloudFormation, where the instance is the stage `test`. */
export async function asOperatorOf(instance: TestInstance) {
  const outputs = { Url: instance.url, TableName: instance.storage.tableName, BucketName: instance.storage.bucketName };
  const members = Object.entries(outputs).map(
    ([key, value]) => `<member><OutputKey>${key}</OutputKey><OutputValue>${value}</OutputValue></member>`,
  );
  const cloudFormation = await listen(async (request, response) => {
    const name = new URLSearchParams(String(await readBody(request))).get('StackName');
    if (name === 'Assay-test') {
      const stacks = `<Stacks><member><Outputs>${members.join('')}</Outputs></member></Stacks>`;
      response.end(
        `<DescribeStacksResponse><DescribeStacksResult>${stacks}</DescribeStacksResult></DescribeStacksResponse>`,
      );
    } else {
      const error = `<Code>ValidationError</Code><Message>Stack with id ${name} does not exist</Message>`;
      response.writeHead(400).end(`<ErrorResponse><Error>${error}</Error></ErrorResponse>`);
    }
  });
  const aws = Object.fromEntries(Object.entries(instance.environment).filter(([name]) => name.startsWith('AWS_')));
  return (...args: string[]) => assayCommand(args, { ...aws, AWS_ENDPOINT_URL_CLOUDFORMATION: cloudFormation });
}

/** Passes requests on to the instance, unless `interfere` answers one first and returns true. */
export function inFrontOf(instance: TestInstance, interfere) {
  return listen(async (request, response) => {
    const body = await readBody(request);
    const forward = () =>
      fetch(instance.url + request.url, {
        method: request.method,
        headers: request.headers,
        body: body.length > 0 ? body : undefined,
        redirect: 'manual',
      });
    if (await interfere({ request, response, body, forward })) return;
    const answer = await forward();
    const headers = [...answer.headers].filter(
      ([name]) => !/^(content-(encoding|length)|transfer-encoding)$/.test(name),
    );
    response.writeHead(answer.status, Object.fromEntries(headers)).end(Buffer.from(await answer.arrayBuffer()));
  });
}
