import { counted, formatCount } from '../../text/format.ts';
import { LEVEL_LABELS } from '../../text/labels.ts';
import { type Numbers, type Scope, timeToFix, useLists } from './numbers.ts';
import { totalOf, WORST_FIRST } from './open-counts.tsx';

/** Each bar and each count leads to its findings. */
export function Charts({ numbers, scope = {} }: { numbers: Numbers; scope?: Scope }) {
  const lists = useLists()(scope);
  const { open, overdue, accepted, fixed } = numbers;
  const most = Math.max(...Object.values(open));
  return (
    <div class="charts">
      <section class="card chart" aria-label="Open findings">
        <div class="spread">
          <h2>Open findings</h2>
          <a class="muted" href={lists.open}>
            {counted(totalOf(open), 'finding')}
          </a>
        </div>
        <div class="chart-rows">
          {WORST_FIRST.map((level) => {
            const risk = LEVEL_LABELS[level];
            return (
              <a key={level} class="chart-row with-bar" data-tone={risk} href={lists.openAt(risk)}>
                <span>{risk}</span>
                <span class="bar">
                  {open[level] > 0 && <span style={{ width: `${(100 * open[level]) / most}%` }} />}
                </span>
                <strong>{formatCount(open[level])}</strong>
              </a>
            );
          })}
        </div>
      </section>
      <section class="card chart with-tiles" aria-label="Remediation">
        <h2>Remediation</h2>
        <div class="tiles">
          <Tile name="Overdue" count={overdue} href={lists.overdue} tone={overdue > 0 ? 'bad' : undefined} />
          <Tile name="Risk accepted" count={accepted} href={lists.accepted} />
          <Tile name="Fixed" count={fixed} href={lists.fixed} />
          <p>
            <span>Mean time to fix</span>
            <strong>{timeToFix(numbers) ?? 'Not known'}</strong>
          </p>
        </div>
      </section>
    </div>
  );
}

function Tile({ name, count, href, tone }: { name: string; count: number; href: string; tone?: string }) {
  return (
    <a href={href} data-tone={tone}>
      <span>{name}</span>
      <strong>{formatCount(count)}</strong>
    </a>
  );
}
