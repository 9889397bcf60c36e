import { LIMITS } from '../../../shared/domain/limits.ts';
import { call } from '../../api/call.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatCount } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/section.tsx';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import { ProblemRow } from './problem-row.tsx';

const SHOWN_AT_FIRST = 8;

export function ReleaseCheck({ projectUuid }: { projectUuid: string }) {
  const request = { path: { project_uuid: projectUuid }, query: { per_page: LIMITS.perPage } };
  const load = useLoad((signal) => call('getReleaseCheck', { ...request, signal }), []);
  const { shown, more } = useFirstFew(load.value?.data ?? [], SHOWN_AT_FIRST);

  const again = (
    <Button icon="retest" busy={load.pending} onClick={load.reload}>
      Check again
    </Button>
  );

  return (
    <Panel title="Release check" action={again}>
      <Loaded load={load}>
        {({ data, total }) =>
          total === 0 ? (
            <p class="panel-note" role="status">
              Nothing to put right in the narrative or the findings. The check does not look inside pictures and files.
            </p>
          ) : (
            <>
              <ul class="rows">
                {shown.map((problem) => (
                  <ProblemRow
                    key={`${problem.finding?.uuid} ${problem.field} ${problem.kind}`}
                    projectUuid={projectUuid}
                    problem={problem}
                    isStale={load.pending}
                    onChanged={load.reload}
                  />
                ))}
              </ul>
              {(more || total > data.length) && (
                <div class="panel-body">
                  {more || <small>{formatCount(total - data.length)} more appear as these are put right.</small>}
                </div>
              )}
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
