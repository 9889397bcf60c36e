import { availableParallelism } from 'node:os';

/** These start instances, commands or stacks, or inject a fault, many times over. `npm run test:long` runs them. */
const LONG = [
  'api/events/faults',
  'api/generated-input',
  'api/proofs/{erasure,jobs,large-uploads,outages,passing-faults}',
  'lib/cli/{backup,copy,direct-access,import,load,recount,smoke}',
  'lib/local/instance',
  'lib/stack/stages',
  'portal/demo',
].map((name) => `**/test/${name}.test.ts`);

export default {
  roots: ['<rootDir>/test'],
  testMatch: process.env.ASSAY_TEST_LONG ? LONG : ['**/*.test.ts', ...LONG.map((pattern) => `!${pattern}`)],
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': [
      '@swc/jest',
      { jsc: { target: 'es2023', parser: { syntax: 'typescript' }, experimental: { keepImportAttributes: true } } },
    ],
  },
  // The tests often wait for other processes, so even two cores keep three of them busy.
  maxWorkers: Math.max(3, availableParallelism() - 1),
  testEnvironment: '<rootDir>/test/support/environment.js',
  testSequencer: '<rootDir>/test/support/sequencer.js',
  testTimeout: 120_000,
  globalSetup: '<rootDir>/test/support/global-setup.js',
  globalTeardown: '<rootDir>/test/support/global-teardown.js',
};
