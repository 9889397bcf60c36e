import type { Stats } from '../../api/types.ts';
import { formatCount } from '../../text/format.ts';
import { keysOf, STAGE_LABELS } from '../../text/labels.ts';
import { showAmongAll } from './list-views.tsx';

const STAGES = keysOf(STAGE_LABELS);

/** Between two arcs, in hundredths of the ring. */
const GAP = 1;

/** Each line of the legend also filters the list. */
export function RemediationChart({ stats, chosen }: { stats: Stats; chosen: string | undefined }) {
  const counts = stats.by_remediation_stage;
  return (
    <section class="card chart">
      <h2>Remediation</h2>
      <div class="ring-and-legend">
        <Ring stats={stats} />
        <div class="chart-rows">
          {STAGES.map((stage) => (
            <button
              key={stage}
              type="button"
              class="chart-row"
              aria-pressed={stage === chosen}
              onClick={() => showAmongAll({ remediation_stage: stage === chosen ? undefined : stage })}
            >
              <span class="dotted" data-tone={stage}>
                {STAGE_LABELS[stage]}
              </span>
              <strong>{formatCount(counts[stage])}</strong>
            </button>
          ))}
        </div>
      </div>
    </section>
  );
}

function Ring({ stats: { total, by_remediation_stage: counts } }: { stats: Stats }) {
  const present = STAGES.filter((stage) => counts[stage] > 0);
  const gap = present.length > 1 ? GAP : 0;
  let reached = 0;
  const arcs = present.map((stage) => {
    const start = reached;
    const share = (100 * counts[stage]) / total;
    reached += share;
    return { stage, start, length: Math.max(share - gap, GAP / 2) };
  });

  return (
    <div class="ring">
      <svg viewBox="0 0 100 100" aria-hidden="true">
        {arcs.map(({ stage, start, length }) => (
          <circle
            key={stage}
            data-tone={stage}
            cx="50"
            cy="50"
            r="44"
            pathLength="100"
            stroke-dasharray={`${length} ${100 - length}`}
            stroke-dashoffset={-start}
          />
        ))}
      </svg>
      <p>
        {/* Rounded down, so that 100% means all of them. */}
        <strong>{Math.floor((100 * counts.completed) / total)}%</strong> fixed
      </p>
    </div>
  );
}
