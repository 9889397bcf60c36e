import { expect, test } from '@jest/globals';
import { failedOnce, keptForDigest, mailboxOf, newDelivery, newSignal } from '../../../shared/domain/delivery.ts';

const START = '2030-01-31T08:00:00.000Z';
const fresh = newDelivery(mailboxOf(1), newSignal('ping', 1, START), START);

test('a delivery is tried again after 5 seconds, then less and less often, and last after a day', () => {
  const seconds = [];
  for (let delivery = fresh; delivery.due_at; delivery = failedOnce(delivery, 500, delivery.due_at, 5000)) {
    seconds.push((Date.parse(delivery.due_at) - Date.parse(START)) / 1000);
  }
  expect(seconds).toEqual([0, 5, 25, 105, 425, 1705, 6825, 21_225, 35_625, 50_025, 64_425, 78_825, 86_400]);
});

test('a digest is due at the next 07:00 UTC', () => {
  const dueAfter = (now: string) => keptForDigest(fresh, now).due_at;
  expect(dueAfter('2030-01-31T06:59:59.999Z')).toBe('2030-01-31T07:00:00.000Z');
  expect(dueAfter('2030-01-31T07:00:00.000Z')).toBe('2030-02-01T07:00:00.000Z');
});
