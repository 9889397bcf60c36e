import { useEffect, useRef, useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Body, Finding, Item } from '../../api/types.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useMe, useRights } from '../../session/me.ts';
import { useAction } from '../../state/use-action.ts';
import { useDraft } from '../../state/use-draft.ts';
import { formatMoment } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Avatar } from '../../ui/avatar.tsx';
import { Badge } from '../../ui/badges.tsx';
import { Button } from '../../ui/button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { TextArea } from '../../ui/fields.tsx';
import { Form, FormError } from '../../ui/form.tsx';
import { toast } from '../../ui/toast.tsx';

interface Props {
  finding: Finding;
  comment: Item<'listComments'>;
  onChanged(): void;
}

export function Comment({ finding, comment, onChanged }: Props) {
  const { id, user, body, internal, created_at, edited_at } = comment;
  const { writes, edits, publishes } = useRights();
  const isMine = useMe().id === user.id && writes;
  const path = { finding_uuid: finding.uuid, comment_id: id };
  const change = (changes: Body<'updateComment'>) => call('updateComment', { path, body: changes }).then(onChanged);
  const name = `${user.name}'s comment of ${formatMoment(created_at)}`;

  const draft = useDraft(`comment.${finding.uuid}.${id}`, body, { label: `Edited comment on “${finding.title}”` });
  const [editing, setEditing] = useState(draft.isEdited);

  const item = useRef<HTMLLIElement>(null);
  useEffect(() => item.current?.querySelector('textarea')?.focus(), [editing]);

  function stopEditing() {
    draft.discard();
    setEditing(false);
  }

  const saving = useAction(() => change({ body: draft.value }).then(stopEditing));

  async function share() {
    await change({ internal: false });
    toast('The comment is no longer internal.', { undo: () => change({ internal: true }) });
  }

  return (
    <li ref={item}>
      <Avatar name={user.name} />
      <div class="grows">
        <div class="detail">
          <strong>{user.name}</strong>
          <small>{formatMoment(created_at)}</small>
          {edited_at && <small title={formatMoment(edited_at)}>Edited</small>}
          {internal && <Badge tone="warning">Internal</Badge>}
        </div>
        {editing ? (
          <Form onSubmit={saving.run} error={saving.error}>
            <fieldset disabled={saving.busy}>
              <TextArea bare label="Comment" name="body" value={draft.value} onChange={draft.set} />
            </fieldset>
            <FormError />
            <div class="actions end">
              <Button onClick={stopEditing}>Cancel</Button>
              <Button kind="primary" busy={saving.busy}>
                Save comment
              </Button>
            </div>
          </Form>
        ) : (
          <Markdown text={body} />
        )}
        <div class="comment-actions" hidden={editing}>
          {isMine && (
            <Button kind="quiet" label={`Edit ${name}`} onClick={() => setEditing(true)}>
              Edit
            </Button>
          )}
          {edits && internal && (
            <ConfirmButton
              kind="quiet"
              label={`Share ${name}`}
              question={`Show ${name} to the client?`}
              consequence="The client's users can then read it wherever they see this finding."
              submit="Share"
              action={share}
            >
              Share
            </ConfirmButton>
          )}
          {edits && isMine && !internal && (
            <ActionButton kind="quiet" label={`Make internal: ${name}`} action={() => change({ internal: true })}>
              Make internal
            </ActionButton>
          )}
          {(isMine || publishes) && (
            <ConfirmButton
              kind="quiet"
              label={`Delete ${name}`}
              question={`Delete ${name}?`}
              consequence="It cannot be restored afterwards."
              submit="Delete"
              action={() => call('deleteComment', { path }).then(onChanged)}
            >
              Delete
            </ConfirmButton>
          )}
        </div>
      </div>
    </li>
  );
}
