import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { bundleFunction, bundleFunctionSync } from '../../lib/bundle.ts';
import { FUNCTIONS } from '../../lib/functions.ts';

const S3 = /@aws-sdk\/(client-s3|s3-request-presigner)\//;
const CVSS = /ae-cvss-calculator\//;
const REPORT_LIBRARIES = /node_modules\/(fontkit|docxtemplater|pizzip)\//;

const inputsOf = (output) => Object.keys(output.inputs).filter((path) => output.inputs[path].bytesInOutput > 0);

const allInputs = async (name) => Object.values((await bundleFunction(name)).metafile().outputs).flatMap(inputsOf);

/** The source files in `index.mjs` and in whatever it imports statically. */
async function loadedAtStart(name) {
  const { outputs } = (await bundleFunction(name)).metafile();
  const files = new Set(['index.mjs']);
  for (const file of files) {
    for (const { kind, path, external } of outputs[file].imports) {
      if (kind === 'import-statement' && !external) files.add(path);
    }
  }
  return [...files].flatMap((file) => inputsOf(outputs[file]));
}

const matching = (paths, pattern) => paths.filter((path) => pattern.test(path));

test.each(Object.keys(FUNCTIONS))('the %s bundle holds no other function', async (name) => {
  const inputs = await allInputs(name);
  const folders = new Set(matching(inputs, /^(functions|lib)\//).map((path) => path.split('/', 2).join('/')));
  expect([...folders]).toEqual([`functions/${name}`]);
  expect(matching(inputs, REPORT_LIBRARIES).length > 0).toBe(name === 'render');
});

test.each(['authorizer', 'findings'])('%s starts without the S3 client and the CVSS calculator', async (name) => {
  const inputs = await loadedAtStart(name);
  expect(matching(inputs, /@aws-sdk\/client-dynamodb\//)).not.toEqual([]);
  expect(matching(inputs, S3)).toEqual([]);
  expect(matching(inputs, CVSS)).toEqual([]);
});

test('findings can load both on demand', async () => {
  const inputs = await allInputs('findings');
  expect(matching(inputs, S3)).not.toEqual([]);
  expect(matching(inputs, CVSS)).not.toEqual([]);
});

test('the stack gets the very files that the local instance runs', async () => {
  const local = await bundleFunction('authorizer');
  const builtAt = statSync(join(local.directory, 'index.mjs')).mtimeMs;
  const deployed = bundleFunctionSync('authorizer');
  expect(statSync(join(deployed.directory, 'index.mjs')).mtimeMs).toBe(builtAt);
  expect(readdirSync(deployed.directory).sort()).toEqual(Object.keys(local.metafile().outputs).sort());
});
