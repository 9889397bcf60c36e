import { call } from '../../api/call.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { counted } from '../../text/format.ts';
import { REVIEW_LABELS, RISK_LABELS, SORT_LABELS, STAGE_LABELS, STATUS_LABELS } from '../../text/labels.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, Select } from '../../ui/fields.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import type { Filters } from './list-query.ts';

interface Props {
  filters: Filters;
  /** Those that the chosen view stands for. */
  implied: Filters;
  sort: string | undefined;
  matches: number | undefined;
  assigneeName: string | undefined;
}

export function FilterBar({ filters, implied, sort, matches, assigneeName }: Props) {
  const { isStaff } = useRights();
  const isLoose = (name: keyof Filters) => filters[name] !== implied[name];
  return (
    <div class="toolbar filters">
      <SearchBox label="Search findings" value={filters.q ?? ''} onSearch={(q) => changeQuery({ q })} />
      <Menu filters={filters} name="risk" label="Risk" options={RISK_LABELS} />
      <Menu filters={filters} name="remediation_stage" label="Stage" options={STAGE_LABELS} />
      {isStaff && <Menu filters={filters} name="status" label="Status" options={STATUS_LABELS} />}
      {isStaff && <Menu filters={filters} name="review_state" label="Review" options={REVIEW_LABELS} />}
      <div class="sort-menu">
        <Select<string>
          bare
          label="Order"
          value={sort ?? ''}
          options={{ '': 'Usual order', ...SORT_LABELS }}
          onChange={(value) => changeQuery({ sort: value })}
        />
      </div>
      <Checkbox
        label="Overdue"
        value={filters.overdue === 'true'}
        onChange={(overdue) => changeQuery({ overdue: overdue ? 'true' : undefined })}
      />
      {filters.host && <Chip name="host" text={`Host: ${filters.host}`} />}
      {filters.accepted && <Chip name="accepted" text="Risk accepted" />}
      {filters.released && <Chip name="released" text="No drafts" />}
      {filters.client_id && <ClientChip id={filters.client_id} />}
      {filters.team_id && <TeamChip id={filters.team_id} />}
      {isLoose('open') && <Chip name="open" text={filters.open === 'true' ? 'Open' : 'Fixed or accepted'} />}
      {isLoose('waiting_for_me') && <Chip name="waiting_for_me" text="Waiting for me" />}
      {isLoose('assignee_id') && <Chip name="assignee_id" text={`Assignee: ${assigneeName ?? filters.assignee_id}`} />}
      <span class="muted matches" role="status">
        {matches !== undefined && counted(matches, 'result')}
      </span>
    </div>
  );
}

interface MenuProps {
  filters: Filters;
  name: keyof Filters;
  label: string;
  options: Record<string, string>;
}

function Menu({ filters, name, label, options }: MenuProps) {
  return (
    <Select<string>
      bare
      label={label}
      value={filters[name] ?? ''}
      options={{ '': `Any ${label.toLowerCase()}`, ...options }}
      onChange={(value) => changeQuery({ [name]: value })}
    />
  );
}

/** A filter that a link brought, and that has no menu. */
function Chip({ name, text }: { name: keyof Filters; text: string }) {
  return (
    <Button icon="close" label={`Remove the filter ${text}`} onClick={() => changeQuery({ [name]: undefined })}>
      {text}
    </Button>
  );
}

function ClientChip({ id }: { id: string }) {
  const { value } = useLoad((signal) => call('getClient', { path: { client_id: id }, signal }), [id]);
  return <Chip name="client_id" text={`Client: ${value?.data.company_name ?? id}`} />;
}

function TeamChip({ id }: { id: string }) {
  const { value } = useLoad((signal) => call('getTeam', { path: { team_id: id }, signal }), [id]);
  return <Chip name="team_id" text={`Team: ${value?.data.name ?? id}`} />;
}
