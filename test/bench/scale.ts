import pMap from 'p-map';
import { median, race, rounded, timed } from './measure.ts';
import type { Product } from './product.ts';
import { findingsFile } from './sample-findings.ts';

/** How long gets take while something heavy runs. */
async function getsDuring(product: Product, uuid: string, heavy: Promise<unknown>): Promise<string> {
  let isRunning = true;
  const ended = heavy.finally(() => {
    isRunning = false;
  });
  const times = [];
  while (isRunning) times.push(await timed(() => product.send('GET', `/findings/${uuid}`)));
  await ended;
  return `${times.length} gets, median ${rounded(median(times))} ms, slowest ${rounded(Math.max(...times))} ms`;
}

/** Reads an answer without keeping it, and watches the instance's memory meanwhile. */
async function stream(product: Product, path: string): Promise<string> {
  const before = product.memoryMb();
  let [bytes, peak] = [0, before];
  const onChunk = (chunk: Buffer) => {
    bytes += chunk.length;
    peak = Math.max(peak, product.memoryMb());
  };
  const time = await timed(() => product.send('GET', path, undefined, { onChunk }));
  return `${rounded(bytes / 1e6)} MB in ${rounded(time / 1000)} s, memory up by at most ${Math.round(peak - before)} MB`;
}

/** 100,000 findings in 1,000 projects of 10 teams, and one project of 50,000. */
export async function benchScale(product: Product): Promise<void> {
  const teams = await pMap(
    Array(10).keys(),
    async (index) => (await product.send('POST', '/teams', { name: `Team ${index}` })).data,
  );
  const [first] = await pMap(Array(1000).keys(), (index) => product.projectOf(100, { team_id: teams[index % 10].id }), {
    concurrency: 3,
  });
  const huge = await product.projectOf(50_000);
  const inHuge = `/projects/${huge.uuid}/findings`;

  const quick = {
    'First page of all findings': '/findings?per_page=15',
    'A page 100,000 findings in': '/findings?per_page=100&page=1000',
    'A page of projects': '/projects?per_page=15',
    'The dashboard': '/dashboard',
    'Statistics of a team with 100 projects': `/teams/${teams[0].id}/stats`,
    'Get in the project of 50,000': `/findings/${huge.uuids[40_000]}`,
    'First page of the project of 50,000': `${inHuge}?per_page=15`,
    'Its last page of 100': `${inHuge}?per_page=100&page=500`,
  };
  for (const [what, path] of Object.entries(quick)) {
    const { time } = await race({ time: () => product.send('GET', path) }, 15, 15);
    console.log(`${what}: ${rounded(time)} ms`);
  }

  const slow = {
    'The project of 50,000, whole': inHuge,
    'Its export as CSV': `${inHuge}/export`,
    'Search in the project of 50,000': `${inHuge}?search=absent`,
    'Search in all 150,000': '/findings?search=absent',
  };
  for (const [what, path] of Object.entries(slow)) console.log(`${what}: ${await stream(product, path)}`);

  const target = await product.projectOf(0);
  console.log(
    `During an import of 5,000: ${await getsDuring(product, first.uuids[0], product.importFile(target, findingsFile(5000)))}`,
  );
  const reported = await product.projectOf(1000);
  const report = product.send('POST', `/projects/${reported.uuid}/reports`, { format: 'pdf', include_drafts: true });
  console.log(`During a PDF of 1,000: ${await getsDuring(product, first.uuids[0], report)}`);
}
