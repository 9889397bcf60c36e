import { useEffect } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery, useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatMoment } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Badge } from '../../ui/badges.tsx';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Select } from '../../ui/fields.tsx';
import { Listing } from '../../ui/listing.tsx';

type Delivery = Item<'listDeliveries'>;

const STATUSES = { pending: 'Pending', delivered: 'Delivered', failed: 'Failed' };
const TONES = { pending: 'warning', delivered: 'good', failed: 'bad' };
const FILTERS = new Map([['', 'All deliveries'], ...Object.entries(STATUSES)]);

const PER_PAGE = 25;
const REFRESH_MS = 2000;
const SOON_MS = 30_000;

const isUnderWay = ({ next_attempt_at }: Delivery) =>
  next_attempt_at !== null && Date.parse(next_attempt_at) < Date.now() + SOON_MS;

function outcomeOf({ attempts, response_status, next_attempt_at }: Delivery): string {
  if (attempts === 0) return next_attempt_at ? 'On its way' : 'Not sent';
  const answer = response_status === null ? 'No answer' : `Answered ${response_status}`;
  const count = attempts > 1 ? ` at attempt ${attempts}` : '';
  return `${answer}${count}${next_attempt_at ? `. Next attempt ${formatMoment(next_attempt_at)}` : ''}`;
}

interface Props {
  webhookId: number;
  /** The list is loaded again when this changes. */
  pings: number;
  /** An attempt may have changed the webhook itself. */
  onProgress(): void;
}

/** It refreshes itself for as long as an attempt is about to be made. */
export function Deliveries({ webhookId: webhook_id, pings, onProgress }: Props) {
  const { writes } = useRights();
  const { status = '', page } = useAddress().query;
  const query = { status, page, per_page: PER_PAGE };
  const load = useLoad((signal) => call('listDeliveries', { path: { webhook_id }, query, signal }), [query, pings]);

  useEffect(() => {
    if (!load.value?.data.some(isUnderWay)) return;
    const timer = setTimeout(load.reload, REFRESH_MS);
    return () => {
      clearTimeout(timer);
      onProgress();
    };
  }, [load.value]);

  const retry = ({ id }: Delivery) =>
    call('retryDelivery', { path: { webhook_id, delivery_id: id } }).then(load.reload);

  return (
    <Listing
      label="Deliveries"
      load={load}
      keyOf={({ id }) => id}
      empty={<Empty icon="mail" title={status ? 'No delivery matches' : 'Nothing sent in the last 30 days'} />}
      columns={[
        {
          header: 'Event',
          kind: 'title',
          cell: (delivery) => (
            <>
              <strong>{delivery.type}</strong>
              <small class="one-line">{outcomeOf(delivery)}</small>
            </>
          ),
        },
        { header: 'Status', cell: (one) => <Badge tone={TONES[one.status]}>{STATUSES[one.status]}</Badge> },
        { header: 'When', cell: ({ created_at }) => <time class="muted">{formatMoment(created_at)}</time> },
        writes && {
          header: 'Actions',
          kind: 'actions',
          cell: (delivery) => <ActionButton action={() => retry(delivery)}>Send again</ActionButton>,
        },
      ]}
    >
      <Select
        bare
        label="Status"
        value={status}
        options={FILTERS}
        onChange={(chosen) => changeQuery({ status: chosen })}
      />
      <Button icon="retest" onClick={load.reload}>
        Refresh
      </Button>
    </Listing>
  );
}
