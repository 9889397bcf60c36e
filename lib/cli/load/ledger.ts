import pMap from 'p-map';
import type { Api } from '../api.ts';
import { type Ground, numberInTitle, type PlannedRequest } from './mix.ts';

/** The writes that were acknowledged, at one byte a request. */
export class Ledger {
  acknowledged = 0;
  /** By request number: how many of its traces are yet to be found. */
  readonly #owed: Uint8Array;

  constructor(requests: number) {
    this.#owed = new Uint8Array(requests);
  }

  acknowledge({ number, traces }: PlannedRequest): void {
    this.#owed[number] = traces;
    if (traces > 0) this.acknowledged += 1;
  }

  /** Looks for every finding made, and in the history for every edit. Returns how many writes are not all there. */
  async countLost(api: Api, { projects }: Ground): Promise<number> {
    for (const { uuid, findings } of projects) {
      const { data: stored } = await api.call('listProjectFindings', { path: { project_uuid: uuid } });
      for (const { title } of stored) this.#found(numberInTitle('Made', title));

      const readHistory = async (finding: string) => {
        const { data: history } = await api.call('getFindingHistory', { path: { finding_uuid: finding } });
        for (const { changes } of history) this.#found(numberInTitle('Edited', changes.title?.to));
      };
      await pMap(findings, readHistory, { concurrency: 4 });
    }
    return this.#owed.filter((traces) => traces > 0).length;
  }

  #found(number: number | undefined): void {
    if (number !== undefined) this.#owed[number] = Math.max(0, (this.#owed[number] ?? 0) - 1);
  }
}
