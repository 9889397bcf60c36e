import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { bundleEntry, bundleFunction, PACKAGE_ROOT } from '../../lib/bundle.ts';
import { cachePath, fillCacheSync, isCached } from '../../lib/cache.ts';
import { loadTimes } from './bundles.ts';
import { sampleFindings, startFloor } from './floor.ts';
import { compare, race } from './measure.ts';
import { type Product, startProduct } from './product.ts';
import { findingsFile, sampleFinding } from './sample-findings.ts';

/** The commit's files with its own packages, in the cache. */
function checkOut(commit: string): string {
  const git = (...words: string[]) => execFileSync('git', words, { cwd: PACKAGE_ROOT, maxBuffer: 2 ** 30 });
  const folder = cachePath('commits', git('rev-parse', `${commit}^{commit}`).toString().trim());
  if (isCached(folder)) return folder;
  fillCacheSync(folder, (cwd) => {
    execFileSync('tar', ['-x'], { cwd, input: git('archive', commit) });
    execFileSync('npm', ['ci', '--no-audit', '--no-fund'], { cwd, stdio: 'ignore' });
  });
  return folder;
}

const FILE = findingsFile(5000);

/** Each job, with how often it is timed, and how often it runs before that so that V8 and the JVM have compiled it. */
async function jobsOn(product: Product) {
  const [small, middling, large] = [
    await product.projectOf(10),
    await product.projectOf(100),
    await product.projectOf(5000),
  ];
  const inSmall = (round) => `/findings/${small.uuids[round % 10]}`;
  const list = ({ uuid }, query = '') =>
    product.send('GET', `/projects/${uuid}/findings${query}`, undefined, { onChunk() {} });
  const forCreates = await product.projectOf(0);
  const empty = [];
  while (empty.length < 7) empty.push(await product.projectOf(0));

  return {
    Get: [300, 1200, (round) => product.send('GET', inSmall(round))],
    Update: [300, 600, (round) => product.send('PATCH', inSmall(round), { title: `Edit ${round}` })],
    Create: [300, 600, (round) => product.send('POST', `/projects/${forCreates.uuid}/findings`, sampleFinding(round))],
    'List 10 with details': [200, 300, () => list(small, '?include=details')],
    'List 100 with details': [100, 200, () => list(middling, '?include=details')],
    'List 5,000': [15, 5, () => list(large)],
    'Search 5,000': [15, 5, () => list(large, '?search=finding+4242.')],
    'Import 5,000': [5, 2, (round) => product.importFile(empty[round], FILE)],
  };
}

/** The jobs that have a floor. A search must read what a list reads. */
async function jobsOnFloor({ storage }: Product) {
  const [floor, findings] = [await startFloor(storage), sampleFindings(5000)];
  await floor.import('large', findings);
  return {
    Get: (round) => floor.get('large', (round % 10) + 1),
    Update: (round) => floor.update('large', (round % 10) + 1, { title: `Edit ${round}` }),
    Create: (round) => floor.create('creates', sampleFinding(round)),
    'List 5,000': async () => Buffer.from(JSON.stringify(await floor.list('large', 5000))),
    'Search 5,000': () => floor.list('large', 5000),
    'Import 5,000': (round) => floor.importFile(`file ${round}`, FILE),
  };
}

function report(name: string, commit: string, { now, earlier, floor }: Record<string, number>): void {
  compare(`${name}, against ${commit}`, 'ms', now, earlier);
  if (floor) compare('  its floor', 'ms', floor, earlier);
}

async function comparePages(product: Product): Promise<void> {
  const { uuid } = await product.projectOf(20_000);
  const page = (number) => () => product.send('GET', `/projects/${uuid}/findings?per_page=100&page=${number}`);
  const times = await race({ first: page(1), middle: page(100), last: page(200) }, 9, 5);
  compare('The last page of 20,000, against the first', 'ms', times.last, times.first);
  compare('The middle page, against the first', 'ms', times.middle, times.first);
}

/** This checkout against an earlier commit, each on an instance of its own. `only` picks jobs by name. */
export async function benchEarlier(commit: string, only = /./): Promise<void> {
  const root = checkOut(commit);
  if (only.test('Load findings')) {
    const earlierBundle = await (await import(join(root, 'lib/bundle.ts'))).bundleFunction('findings');
    const least = await bundleEntry('test/bench/baseline-with-zod/index.ts');
    const [now, earlier, floor] = loadTimes([await bundleFunction('findings'), earlierBundle, least]);
    report('Load findings', commit, { now, earlier, floor });
  }

  const products = await Promise.all([startProduct(), startProduct(root)]);
  try {
    const floor = await jobsOnFloor(products[0]);
    const [now, earlier] = await Promise.all(products.map(jobsOn));
    for (const [name, [rounds, warmUp, job]] of Object.entries(now).filter(([one]) => only.test(one))) {
      const runners = { now: job, earlier: earlier[name][2], ...(name in floor && { floor: floor[name] }) };
      report(name, commit, await race(runners, rounds, warmUp));
    }
    if (only.test('Pages')) await comparePages(products[0]);
  } finally {
    await Promise.all(products.map((product) => product.stop()));
  }
}
