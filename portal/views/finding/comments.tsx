import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { useRights } from '../../session/me.ts';
import { useAction } from '../../state/use-action.ts';
import { useDraft } from '../../state/use-draft.ts';
import { useLoad } from '../../state/use-load.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, TextArea } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { Comment } from './comment.tsx';

/** They load again with each version of the finding, since a review may bring a note. */
export function Comments({ finding, etag }: { finding: Finding; etag: string | undefined }) {
  const { writes } = useRights();
  const load = useLoad((signal) => call('listComments', { path: { finding_uuid: finding.uuid }, signal }), [etag]);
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
                  <Comment key={comment.id} finding={finding} comment={comment} onChanged={load.reload} />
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
