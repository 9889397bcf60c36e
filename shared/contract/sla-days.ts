import * as z from 'zod';
import { isPresent, recordOf } from '../domain/collections.ts';
import { LEVELS } from '../domain/levels.ts';
import { LIMITS } from '../domain/limits.ts';
import type { SlaDays as Days } from '../domain/settings.ts';
import { clearable, wholeNumber } from './input.ts';

const days = clearable(wholeNumber(0, LIMITS.slaDays));

/** A misspelt risk is refused, since ignoring it would silently give no due date. */
export const slaDaysInput = clearable(
  z
    .strictObject(
      recordOf(LEVELS, () => days),
      `must be an object with days for any of: ${LEVELS.toReversed().join(', ')}`,
    )
    .transform((given): Days => Object.fromEntries(Object.entries(given).filter(([, count]) => isPresent(count)))),
);

export const SlaDays = z.object(recordOf(LEVELS, () => z.int().optional())).nullable();
