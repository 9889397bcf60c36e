// What the processes of one test run share. global-setup.js is the other end.

const ask = (path: string) => fetch(`${process.env.ASSAY_TEST_BROKER}${path}`);

export async function sharedDatabase(): Promise<string> {
  const response = await ask('/database');
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** Waits until no other process is at work under this name, so that what one has cached the next need not make. */
export async function inTurn(name: string, work: () => Promise<void>): Promise<void> {
  const turn = await ask(`/turns/${encodeURIComponent(name)}`);
  await work().finally(() => turn.body.cancel());
}
