import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { KINDS, kindOf } from '../../../shared/store/all-kinds.ts';
import * as declared from '../../../shared/store/kinds.ts';
import { FORMAT } from '../../../shared/store/schema.ts';
import { decode, nameOf } from '../../../shared/store/table/items.ts';
import { doc } from '../../../shared/store/table/shape.ts';
import { sampleKey } from '../../support/sample-key.ts';

const { ADDRESS, API_KEY, COMMENT, FINDING, FINDING_TEXT, ORDERS, PROJECT, PROJECT_LINK, TEMPLATE } = declared;
const UUID = '7b2c3d4e-5f60-4a71-8b92-a3b4c5d6e7f8';

test('keys are those that the first release wrote', () => {
  const keys = [
    PROJECT.at(UUID),
    PROJECT_LINK.at('team/7', UUID),
    FINDING.at(UUID, 251),
    COMMENT.at(UUID, 2, 31),
    ORDERS.at(UUID, 3),
    TEMPLATE.at(250),
    API_KEY.at(4, 9),
    ADDRESS.at('Ada@Example.com'),
  ];

  expect(keys.map(nameOf)).toEqual([
    'catalogue/3 7b2c3d4e-5f60/project',
    'team/7/projects 7b2c3d4e-5f60',
    'project/7b2c3d4e-5f60/shelf/1 000000000251',
    'project/7b2c3d4e-5f60/comments 000000000002/000000000031',
    'project/7b2c3d4e-5f60 layout/orders/3',
    'templates/shelf/0 000000000250',
    'user/4 key/000000000009',
    'address/ada@example.com holder',
  ]);
});

test.each(Object.entries(declared))('a key of %s is of no other kind', (_, kind) => {
  const property = fc.property(fc.uuid({ version: 4 }), fc.integer({ min: 1, max: 16 ** 6 }), (uuid, id) => {
    const key = sampleKey(kind, { uuid, id });
    expect(KINDS.filter((other) => other.partsOf(key))).toEqual([kind]);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a key that no kind declares has none', () => {
  expect(kindOf({ pk: `project/${UUID.slice(0, 13)}`, sk: 'unheard-of' })).toBeUndefined();
});

test('a finding that was stored without a field has its blank, in whichever item holds it', async () => {
  const stored = (content) => ({ format: 1, doc: JSON.stringify(content) });

  expect(await decode(FINDING, stored({ poc: 'Kept' }))).toMatchObject({ poc: 'Kept', risks: null, due_date: null });
  expect(await decode(FINDING_TEXT, stored({ poc: 'Kept' }))).toMatchObject({ poc: 'Kept', risks: null });
  const head = await decode(FINDING, stored({ text_version: 2 }));
  expect([head.due_date, 'risks' in head]).toEqual([null, false]);
});

test('an earlier format is upgraded, the present one is left alone, and a later one is refused', async () => {
  const shape = doc({ upgrade: ({ name }, format) => ({ title: name, from: format }), defaults: { note: null } });
  const open = (format, content) => decode({ shape }, { format, doc: JSON.stringify(content) });

  expect(await open(FORMAT - 1, { name: 'Old' })).toEqual({ title: 'Old', from: FORMAT - 1, note: null });
  expect(await open(FORMAT, { title: 'New', note: 'Kept' })).toEqual({ title: 'New', note: 'Kept' });
  await expect(open(FORMAT + 1, {})).rejects.toThrow('later release');
});
