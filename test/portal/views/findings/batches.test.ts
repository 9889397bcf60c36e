import { expect, test } from '@jest/globals';
import { ApiError } from '../../../../portal/api/api-error.ts';
import { describe, sendInBatches } from '../../../../portal/views/findings/batches.ts';

const items = Array.from({ length: 250 }, (_, index) => ({ uuid: String(index) }));

test.each([
  [0, '100 findings deleted. 100 may or may not have been deleted. 50 left unchanged. Why.'],
  [503, '100 findings deleted. 100 may or may not have been deleted. 50 left unchanged. Why.'],
  [429, '100 findings deleted. 150 left unchanged. Why.'],
])('a batch that fails with the status %d accounts for every finding', async (status, expected) => {
  const send = async (ids) => (ids.startsWith('0,') ? { not_found: [] } : Promise.reject(new ApiError(status, 'Why.')));
  expect(describe(await sendInBatches(items, send), 'deleted')).toBe(expected);
});

test('findings that are gone or refused are not counted as changed', async () => {
  const outcome = await sendInBatches(items, async () => ({
    not_found: ['1'],
    refused: [{ uuid: '200', message: 'No.' }],
  }));
  expect(describe(outcome, 'updated')).toBe('248 findings updated. 1 no longer existed. 1 refused.');
  expect(outcome.refused).toEqual([{ item: items[200], message: 'No.' }]);
});
