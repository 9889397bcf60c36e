import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { counted } from '../../text/format.ts';
import { LinkButton } from '../../ui/button.tsx';

/** What a member of staff has to answer. The overview is of use without it, so it neither waits nor reports a failure. */
export function Waiting() {
  const { value: [reviews, retests] = [] } = useLoad(
    (signal) =>
      Promise.all([
        call('listFindings', { query: { waiting_for_me: true, per_page: 1 }, signal }),
        call('listOpenRetests', { query: { per_page: 1 }, signal }),
      ]),
    [],
  );
  return (
    <>
      {reviews && reviews.total > 0 && (
        <LinkButton icon="check" href={links.findingsWhere({ waiting_for_me: true })}>
          {counted(reviews.total, 'review')} waiting
        </LinkButton>
      )}
      {retests && retests.total > 0 && (
        <LinkButton icon="retest" href={links.retests}>
          {counted(retests.total, 'retest')} waiting
        </LinkButton>
      )}
    </>
  );
}
