import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Finding, Item } from '../../api/types.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useRights } from '../../session/me.ts';
import { useAction } from '../../state/use-action.ts';
import { useDraft } from '../../state/use-draft.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatMoment } from '../../text/format.ts';
import { Avatar } from '../../ui/avatar.tsx';
import { Badge } from '../../ui/badges.tsx';
import { Button } from '../../ui/button.tsx';
import { Checkbox, TextArea } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';

export function Comments({ finding }: { finding: Finding }) {
  const { writes } = useRights();
  const load = useLoad((signal) => call('listComments', { path: { finding_uuid: finding.uuid }, signal }), []);
  return (
    <div class="card sheet">
      <Section title="Comments">
        <Loaded load={load}>
          {({ data }) =>
            data.length === 0 ? (
              <p class="muted">No comments yet.</p>
            ) : (
              <ol class="comments">
                {data.map((comment) => (
                  <Comment key={comment.id} comment={comment} />
                ))}
              </ol>
            )
          }
        </Loaded>
        {writes && <CommentForm finding={finding} onPosted={load.reload} />}
      </Section>
    </div>
  );
}

function Comment({ comment: { user, body, internal, created_at } }: { comment: Item<'listComments'> }) {
  return (
    <li>
      <Avatar name={user.name} />
      <div class="grows">
        <div class="detail">
          <strong>{user.name}</strong>
          <small>{formatMoment(created_at)}</small>
          {internal && <Badge tone="warning">Internal</Badge>}
        </div>
        <Markdown text={body} />
      </div>
    </li>
  );
}

/** A comment by staff is internal unless they say otherwise, each time. */
function CommentForm({ finding, onPosted }: { finding: Finding; onPosted(): void }) {
  const { isStaff } = useRights();
  const label = `Comment on “${finding.title}”`;
  const draft = useDraft(`comment.${finding.uuid}`, { body: '', internal: isStaff }, { label });
  const { body, internal } = draft.value;

  const { run, busy, error } = useAction(async () => {
    await call('createComment', { path: { finding_uuid: finding.uuid }, body: { body, internal } }).catch((refusal) => {
      // An earlier try was saved after all, and the user is told to look at it.
      if (hasStatus(refusal, 409)) onPosted();
      throw refusal;
    });
    draft.discard();
    onPosted();
  });

  return (
    <Form onSubmit={run}>
      <fieldset disabled={busy}>
        <TextArea
          label="Add a comment"
          hint="Markdown: **bold**, `code`, lists and links. Put payloads and paths in `code`."
          value={body}
          onChange={(text) => draft.set({ body: text, internal })}
        />
      </fieldset>
      <ErrorNotice error={error} />
      <div class="actions end">
        {isStaff && (
          <Checkbox
            label="Show to the client"
            value={!internal}
            onChange={(show) => draft.set({ body, internal: !show })}
          />
        )}
        <Button kind="primary" icon={internal ? 'lock' : undefined} busy={busy} disabled={body.trim() === ''}>
          {internal ? 'Post internally' : 'Post comment'}
        </Button>
      </div>
    </Form>
  );
}
