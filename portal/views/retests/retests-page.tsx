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
import { Tabs } from '../../ui/tabs.tsx';
import { positive } from '../findings/list-query.ts';
import { AnswerRetestDialog } from './retest-dialogs.tsx';
import { Verdict } from './verdict.tsx';

const PER_PAGE = 25;

const TABS = [
  { href: links.retests, text: 'Waiting' },
  { href: links.answeredRetests, text: 'Answered' },
];

export function RetestsPage() {
  const { query } = useAddress();
  const answered = query.answered === 'true';
  const page = positive(query.page ?? '');
  const load = useLoad(
    (signal) => call('listOpenRetests', { query: { answered, page, per_page: PER_PAGE }, signal }),
    [answered, page],
  );
  return (
    <>
      <PageHeader
        title="Retests"
        detail={answered ? 'Verdicts, newest first.' : 'Requests that wait for a verdict, oldest first.'}
      />
      <Tabs label="Retests" tabs={TABS} current={answered ? links.answeredRetests : links.retests} />
      <Loaded load={load}>
        {({ data, meta }) => (
          <>
            {data.length === 0 ? (
              <Empty icon="check" title={answered ? 'No verdicts yet' : 'Nothing is waiting'}>
                <p>A retest is asked for on a finding's page.</p>
              </Empty>
            ) : (
              <ul class="card flush rows" aria-busy={load.pending}>
                {data.map((retest) => (
                  <Retest key={`${retest.finding.uuid}/${retest.id}`} retest={retest} onAnswered={load.reload} />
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

function Retest({ retest, onAnswered }: { retest: Item<'listOpenRetests'>; onAnswered(): void }) {
  const { edits } = useRights();
  const { id, finding, project, user, note, verdict, created_at } = retest;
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
        {verdict && (
          <div class="remark">
            <Verdict retest={retest} />
          </div>
        )}
      </div>
      {edits && !verdict && (
        <DialogButton
          dialog={(close) => <AnswerRetestDialog finding={finding} retestId={id} onDone={onAnswered} onClose={close} />}
        >
          Give a verdict
        </DialogButton>
      )}
    </li>
  );
}
