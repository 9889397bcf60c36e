import { describeJourneys } from './journeys.ts';

await describeJourneys(1);
