import { afterAll, afterEach } from '@jest/globals';
import { buildersFor } from './builders.ts';
import { callerFor } from './caller.ts';
import type * as Lasting from './start-instance.ts';

const { startInstance }: typeof Lasting = await importLasting(new URL('start-instance.ts', import.meta.url));

export type TestInstance = Awaited<ReturnType<typeof startTestInstance>>;

/**
 * For the top of a test file: `const assay = await instanceForFile()`. Faults end with each test, and the instance
 * with the file. `shared/store`, imported by that file, works on this instance's table and bucket.
 */
export async function instanceForFile(options: Lasting.TestInstanceOptions = {}): Promise<TestInstance> {
  const instance = await startTestInstance(options);
  Object.assign(process.env, instance.environment);
  afterEach(() => instance.aws.reset());
  afterAll(instance.stop);
  return instance;
}

/** An instance, and the means to call it. */
export async function startTestInstance(options: Lasting.TestInstanceOptions = {}) {
  const { adminKey, ...instance } = await startInstance(options);
  const as = (key?: string) => callerFor(instance.url, key);
  return { ...instance, admin: as(adminKey), anonymous: as(), as, make: buildersFor(as(adminKey), as) };
}
