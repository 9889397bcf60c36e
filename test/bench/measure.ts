export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each job. They take turns, so that whatever else the machine does falls on all alike. */
export async function race<Name extends string>(
  jobs: Record<Name, (round: number) => unknown>,
  rounds: number,
  warmUp = 0,
) {
  const times = Object.keys(jobs).map(() => []);
  for (let round = 0; round < warmUp + rounds; round += 1) {
    for (const [index, job] of Object.values<(round: number) => unknown>(jobs).entries()) {
      times[index].push(await timed(() => job(round)));
    }
  }
  return Object.fromEntries(Object.keys(jobs).map((name, index) => [name, median(times[index].slice(warmUp))]));
}

/** Jobs a second, with this many clients each starting the next when its last is done. Any error ends the run. */
export async function rate(clients: number, count: number, job: (index: number) => unknown): Promise<number> {
  let next = 0;
  const client = async () => {
    while (next < count) await job(next++);
  };
  return count / ((await timed(() => Promise.all(Array.from({ length: clients }, client)))) / 1000);
}

export const rounded = (value: number) => Number(value.toPrecision(3));

export function compare(what: string, unit: string, measured: number, base: number): void {
  console.log(`${what}: ${rounded(measured)} against ${rounded(base)} ${unit}, ${(measured / base).toFixed(2)}x`);
}
