import { sampleFindings, startFloor } from './floor.ts';
import { compare, median, race, rate } from './measure.ts';
import type { Product } from './product.ts';
import { findingsFile, sampleFinding } from './sample-findings.ts';

const ROUNDS = 300;

/** Enough for V8 and the JVM to have compiled what they run. */
const WARM_UP = 1200;

const FINDING = sampleFinding(1);

/** Single requests, alone and from 16 clients, against the floor. */
export async function benchRequests(product: Product): Promise<void> {
  const floor = await startFloor(product.storage);
  const [small, middling, large] = [
    await product.projectOf(10),
    await product.projectOf(1000),
    await product.projectOf(5000),
  ];
  await floor.import('large', sampleFindings(5000));

  const pathIn = ({ uuids }, round) => `/findings/${uuids[(round * 7) % uuids.length]}`;
  const get = (project, round) => product.send('GET', pathIn(project, round));
  const update = (project, round) => product.send('PATCH', pathIn(project, round), { title: `Edit ${round}` });
  const create = (project) => product.send('POST', `/projects/${project.uuid}/findings`, FINDING);
  const numberAt = (round) => ((round * 7) % 5000) + 1;

  // Each create goes into a project that is still small.
  const smallOnes = [];
  while (smallOnes.length < 100) smallOnes.push(await product.projectOf(5));

  const jobs = {
    Get: { small: (n) => get(small, n), large: (n) => get(large, n), floor: (n) => floor.get('large', numberAt(n)) },
    Update: {
      small: (n) => update(small, n),
      large: (n) => update(large, n),
      floor: (n) => floor.update('large', numberAt(n), { title: `Edit ${n}` }),
    },
    Create: {
      small: (n) => create(smallOnes[n % 100]),
      large: () => create(large),
      floor: () => floor.create('large', FINDING),
    },
  };
  for (const [name, job] of Object.entries(jobs)) {
    const times = await race(job, ROUNDS, WARM_UP);
    compare(`${name} in a project of 5,000, against one of 10`, 'ms', times.large, times.small);
    compare(`${name}, against the floor`, 'ms', times.large, times.floor);
  }

  // A route whose function reads nothing. What it takes beyond the check of the key is the gateway and the pipeline.
  const fixed = await race(
    { ours: () => product.send('GET', '/csv/field-mapping'), floor: floor.authorize },
    ROUNDS,
    ROUNDS,
  );
  compare('A route that reads nothing, against the check of a key', 'ms', fixed.ours, fixed.floor);

  const crowds = {
    gets: [1500, (n) => get(middling, n), (n) => floor.get('large', numberAt(n))],
    creates: [400, () => create(middling), () => floor.create('large', FINDING)],
  };
  for (const [name, [count, ours, bare]] of Object.entries(crowds)) {
    const rates = [];
    while (rates.length < 3) rates.push([await rate(16, count, ours), await rate(16, count, bare)]);
    const [measured, base] = [0, 1].map((side) => median(rates.map((pair) => pair[side])));
    compare(`16 clients, ${name}, against the floor`, 'a second', measured, base);
  }
}

/** Importing and listing 5,000 findings, against the floor. */
export async function benchBulk(product: Product): Promise<void> {
  const floor = await startFloor(product.storage);
  const [file, findings] = [findingsFile(5000), sampleFindings(5000)];
  const projects = [];
  while (projects.length < 6) projects.push(await product.projectOf(0));

  const imports = await race(
    {
      ours: (round) => product.importFile(projects[round], file),
      floor: (round) => floor.import(`bare ${round}`, findings),
      fromFile: (round) => floor.importFile(`parsed ${round}`, file),
    },
    5,
    1,
  );
  compare('Import 5,000, against the floor', 'ms', imports.ours, imports.floor);
  compare('Import 5,000, against the floor with S3 and csv-parse', 'ms', imports.ours, imports.fromFile);

  const lists = await race(
    {
      // To the last byte: parsing the answer is the caller's work.
      ours: () => product.send('GET', `/projects/${projects[0].uuid}/findings`, undefined, { onChunk() {} }),
      floor: () => floor.list('bare 0', 5000),
      asJson: async () => Buffer.from(JSON.stringify(await floor.list('bare 0', 5000))),
    },
    15,
    5,
  );
  compare('List 5,000, against the floor', 'ms', lists.ours, lists.floor);
  compare('List 5,000, against the floor written out as JSON', 'ms', lists.ours, lists.asJson);
}
