import { expect, test } from '@jest/globals';
import * as z from 'zod';
import { ENDPOINTS } from '../../../shared/contract/index.ts';
import { projectionOf } from '../../../shared/http/projection.ts';

const PLAIN = { string: '2030-01-02T03:04:05.678Z', number: 1, boolean: true, record: {} };

/** A valid value, in which every object also has a field that its schema does not declare. */
function sampleOf(schema) {
  const { type, shape, element, innerType, entries, options, values } = schema.def;
  if (shape)
    return { secret: 'x', ...Object.fromEntries(Object.entries(shape).map(([name, one]) => [name, sampleOf(one)])) };
  if (element) return [sampleOf(element)];
  if (innerType ?? options) return sampleOf(innerType ?? options[0]);
  if (entries ?? values) return Object.values(entries ?? values)[0];
  return PLAIN[type] ?? {};
}

const lists = ENDPOINTS.filter(({ route }) => route.lists).map(({ name, route }) => [name, route.lists]);

test.each(lists)('an item of %s is projected as its schema would parse it', (_, schema) => {
  const item = sampleOf(schema);

  const projected = JSON.stringify(projectionOf(schema)(item));

  expect(projected).toBe(JSON.stringify(schema.parse(item)));
  expect(projected).not.toContain('"secret":"x"');
});

test('null and absent values stay as they are', () => {
  const inner = z.object({ id: z.int() });
  const project = projectionOf(z.object({ one: inner.nullable(), many: z.array(inner).optional() }));

  expect(JSON.stringify(project({ one: null }))).toBe('{"one":null}');
});
