import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { FIXTURES, fixture, read, sentenceOf } from './scans.ts';

const INSERTS = ['', ...'"<>&,\n{}[]\0`😀', '-1', 'null', '1e999', '\\ud800'];

test('each file, mutated, ends in valid drafts or a refusal', async () => {
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...INSERTS));
  const outcomes = new Set();
  for (const [seed, name] of FIXTURES.entries()) {
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      let text = fixture(name);
      for (const [position, length, insert] of edits) {
        const at = position % text.length;
        text = text.slice(0, at) + insert + text.slice(at + length);
      }
      outcomes.add(typeof (await read(text).catch(sentenceOf)));
    });
    await fc.assert(property, { seed, numRuns: 20 });
  }
  expect(outcomes).toEqual(new Set(['object', 'string']));
});

test.each(FIXTURES.filter((name) => /\.(json|sarif|script)$/.test(name)))(
  '%s with any value in any place ends in valid drafts or a refusal',
  async (name) => {
    const json = fixture(name).replace('scoutsuite_results =', '');
    const withValue = (place, value) => {
      let seen = 0;
      const document = JSON.parse(json, (_, original) => (seen++ === place ? value : original));
      return { text: JSON.stringify(document), places: seen };
    };
    const place = fc.noBias(fc.nat(withValue(-1, null).places - 1));
    const property = fc.asyncProperty(place, fc.jsonValue({ maxDepth: 2 }), async (at, value) => {
      await read(withValue(at, value).text).catch(sentenceOf);
    });
    await fc.assert(property, { seed: 4, numRuns: 25 });
  },
);
