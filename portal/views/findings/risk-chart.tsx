import type { Stats } from '../../api/types.ts';
import { counted, formatCount } from '../../text/format.ts';
import { keysOf, RISK_LABELS } from '../../text/labels.ts';
import { showAmongAll } from './list-views.tsx';

/** Each bar also filters the list. */
export function RiskChart({ stats, chosen }: { stats: Stats; chosen: string | undefined }) {
  const counts = stats.by_risk;
  const most = Math.max(...Object.values(counts));
  return (
    <section class="card chart">
      <div class="spread">
        <h2>Risk</h2>
        <span class="muted">{counted(stats.total, 'finding')}</span>
      </div>
      <div class="chart-rows">
        {keysOf(RISK_LABELS).map((risk) => (
          <button
            key={risk}
            type="button"
            class="chart-row with-bar"
            data-tone={risk}
            aria-pressed={risk === chosen}
            onClick={() => showAmongAll({ risk: risk === chosen ? undefined : risk })}
          >
            <span>{RISK_LABELS[risk]}</span>
            <span class="bar">{counts[risk] > 0 && <span style={{ width: `${(100 * counts[risk]) / most}%` }} />}</span>
            <strong>{formatCount(counts[risk])}</strong>
          </button>
        ))}
      </div>
    </section>
  );
}
