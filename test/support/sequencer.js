import Sequencer from '@jest/test-sequencer';

/** Jest goes by a file's size until it has timed it, and these small files run longest. */
const FIRST = ['/portal/journeys-', '/api/rights/', '/api/proofs/', '/api/events/', '/lib/'];

function rankOf({ path }) {
  const rank = FIRST.findIndex((part) => path.includes(`/test${part}`));
  return rank === -1 ? FIRST.length : rank;
}

/** Starts the long files first, so that none is left running alone at the end. */
export default class extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
