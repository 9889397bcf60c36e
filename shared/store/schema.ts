/** Fixed for good: a change here would replace the table. Both keys are strings. */
export const TABLE_SCHEMA = { partitionKey: 'pk', sortKey: 'sk', timeToLive: 'expires' } as const;

/** The storage format that this release writes, carried by every item. */
export const FORMAT = 2;

/** The records of the table's stream that may carry events: those of new audit entries. */
export const EVENT_RECORDS = { eventName: 'INSERT', partitionPrefix: 'audit/', batchSize: 100 } as const;
