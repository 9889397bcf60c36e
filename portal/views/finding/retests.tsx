import { call } from '../../api/call.ts';
import type { Finding, Item } from '../../api/types.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatMoment } from '../../text/format.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { AnswerRetestDialog, RequestRetestDialog } from '../retests/retest-dialogs.tsx';
import { Verdict } from '../retests/verdict.tsx';

export function Retests({ finding, onAnswered }: { finding: Finding; onAnswered(): void }) {
  const { writes, edits } = useRights();
  const load = useLoad((signal) => call('listRetests', { path: { finding_uuid: finding.uuid }, signal }), []);
  const open = load.value?.data.find(({ verdict }) => verdict === null);

  function answered() {
    load.reload();
    onAnswered();
  }

  return (
    <section class="card stack">
      <h2>Retests</h2>
      <Loaded load={load}>
        {({ data }) => (
          <>
            {data.length === 0 && <p class="muted">Once a fix is in place, the testers can check it.</p>}
            {data.map((retest) => (
              <Retest key={retest.id} retest={retest} />
            ))}
            {writes && !open && (
              <DialogButton
                icon="retest"
                dialog={(close) => <RequestRetestDialog finding={finding} onDone={load.reload} onClose={close} />}
              >
                Ask for a retest
              </DialogButton>
            )}
            {edits && open && (
              <DialogButton
                kind="primary"
                dialog={(close) => (
                  <AnswerRetestDialog finding={finding} retestId={open.id} onDone={answered} onClose={close} />
                )}
              >
                Give a verdict
              </DialogButton>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

function Retest({ retest }: { retest: Item<'listRetests'> }) {
  const { user, note, created_at } = retest;
  return (
    <div class="remark">
      <small>
        {user.name} · {formatMoment(created_at)}
      </small>
      {note && <Markdown text={note} />}
      <Verdict retest={retest} />
    </div>
  );
}
