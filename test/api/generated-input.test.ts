import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ENDPOINTS } from '../../shared/contract/index.ts';
import { instanceForFile } from '../support/instance.ts';
import { description } from '../support/openapi-check.ts';
import { receiverForFile } from '../support/receiver.ts';
import { sampleRequests, sendSample } from '../support/sample-requests.ts';

const assay = await instanceForFile();
const receiver = await receiverForFile();
const requestFor = sampleRequests(assay);
const side = await assay.make.engagement();

const REQUESTS_A_ROUTE = 12;

const ODD_VALUES = [
  null,
  '',
  ' ',
  '\0',
  '\ud800',
  '__proto__',
  0,
  -1,
  1.5,
  2 ** 53,
  1e300,
  '1e3',
  true,
  [],
  [[]],
  {},
  { id: {} },
  JSON.parse('{"__proto__":1,"toString":1}'),
  '9999-12-31T23:59:59-23:59',
  '0000-01-01',
];

const FORMATS = {
  date: fc.constantFrom('2031-02-28', '1999-12-31'),
  'date-time': fc.constantFrom('2099-01-01T00:00:00Z', '2001-01-01T00:00:00+02:00'),
  email: fc.emailAddress().map((address) => address.replace(/@.*/, '@example.com')),
  uri: fc.constant(receiver.url),
};

function fitting(schema) {
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map(mostlyFitting));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.properties) return recordOf(schema.properties, mostlyFitting);
  const byType = {
    string: () => FORMATS[schema.format] ?? fc.string({ unit: 'binary', maxLength: 20 }),
    integer: () => fc.integer({ min: 1, max: 3 }),
    number: () => fc.double({ min: 0, max: 10, noNaN: true }),
    boolean: () => fc.boolean(),
    array: () => fc.array(mostlyFitting(schema.items), { maxLength: 3 }),
    object: () => fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 }),
  };
  return byType[schema.type]?.() ?? fc.constant(null);
}

function mostlyFitting(schema) {
  return fc.oneof({ weight: 4, arbitrary: fitting(schema) }, fc.constantFrom(...ODD_VALUES));
}

function recordOf(properties, arbitraryOf) {
  const fields = Object.entries(properties).map(([name, schema]) => [name, arbitraryOf(schema)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: [] });
}

function inputsOf({ method, path }) {
  const { parameters, requestBody } = description().paths[path][method.toLowerCase()];
  const query = Object.fromEntries(
    parameters.filter((one) => one.in === 'query').map(({ name, schema }) => [name, schema]),
  );
  const body = requestBody?.content['application/json']?.schema.properties ?? {};
  return fc.record({ query: recordOf(query, mostlyFitting), body: recordOf(body, mostlyFitting) });
}

function withInput(request, { query, body }) {
  const search = new URLSearchParams(request.query);
  for (const [name, value] of Object.entries(query))
    search.set(name, typeof value === 'string' ? value : JSON.stringify(value));
  const takesJson = request.method !== 'GET' && request.method !== 'DELETE';
  return { ...request, query: `?${search}`, json: takesJson ? { ...request.json, ...body } : undefined };
}

const takingInput = ENDPOINTS.filter(({ route, method }) => (route.query || route.body) && method === route.methods[0]);

test.each(takingInput)('$method $path never gives a 500, for input that fits its schema or not', async (endpoint) => {
  const request = await requestFor(endpoint, side, { id: 1 });
  for (const input of fc.sample(inputsOf(endpoint), { seed: 7, numRuns: REQUESTS_A_ROUTE })) {
    const { status } = await sendSample(assay.admin, withInput(request, input));
    expect({ input, failed: status >= 500 }).toEqual({ input, failed: false });
  }
});

test.each(['%', '%00', '%E0%A4%A', '..%2F..', '-1', '1e3', 'constructor', '9'.repeat(400)])(
  'an odd id in a path is refused by every route that reads one (%#)',
  async (id) => {
    for (const { method, path } of ENDPOINTS.filter((one) => one.path.includes('{') && one.method === 'GET')) {
      expect([400, 404]).toContain((await assay.admin.send(method, path.replace(/\{\w+\}/g, id))).status);
    }
  },
);

test('a body nested a hundred thousand deep is refused where it counts, and ignored where it does not', async () => {
  const nested = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
  const post = (field) =>
    assay.admin.send('POST', '/clients', {
      body: `{"company_name":"Deep","${field}":{"a":${nested}}}`,
      headers: { 'idempotency-key': field },
    });
  expect((await post('custom_fields')).body.errors.custom_fields[0]).toContain('20 levels');
  expect((await post('unknown')).status).toBe(201);
});
