import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { links } from '../../links.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useRights } from '../../session/me.ts';
import { useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatMoment } from '../../text/format.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Pager } from '../../ui/pager.tsx';
import { AnswerRetestDialog } from './retest-dialogs.tsx';

const PER_PAGE = 25;

export function RetestsPage() {
  const { page } = useAddress().query;
  const load = useLoad((signal) => call('listOpenRetests', { query: { page, per_page: PER_PAGE }, signal }), [page]);
  return (
    <>
      <PageHeader title="Retests" detail="Requests that wait for a verdict, oldest first." />
      <Loaded load={load}>
        {({ data, meta }) => (
          <>
            {data.length === 0 ? (
              <Empty icon="check" title="Nothing is waiting">
                <p>A retest is asked for on a finding's page.</p>
              </Empty>
            ) : (
              <ul class="card flush rows">
                {data.map((retest) => (
                  <OpenRetest key={`${retest.finding.uuid}/${retest.id}`} retest={retest} onAnswered={load.reload} />
                ))}
              </ul>
            )}
            <Pager meta={meta} />
          </>
        )}
      </Loaded>
    </>
  );
}

function OpenRetest({ retest, onAnswered }: { retest: Item<'listOpenRetests'>; onAnswered(): void }) {
  const { edits } = useRights();
  const { id, finding, project, user, note, created_at } = retest;
  return (
    <li class="row">
      <div class="grows">
        <a class="row-link" href={links.finding(finding.uuid)}>
          {finding.title}
        </a>
        <small>
          {project.name} · {user.name} asked on {formatMoment(created_at)}
        </small>
        {note && <Markdown text={note} />}
      </div>
      {edits && (
        <DialogButton
          dialog={(close) => <AnswerRetestDialog finding={finding} retestId={id} onDone={onAnswered} onClose={close} />}
        >
          Give a verdict
        </DialogButton>
      )}
    </li>
  );
}
