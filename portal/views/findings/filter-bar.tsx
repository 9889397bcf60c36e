import type { ComponentChildren } from 'preact';
import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { counted } from '../../text/format.ts';
import { RISK_LABELS, STAGE_LABELS, STATUS_LABELS } from '../../text/labels.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, Select } from '../../ui/fields.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { type Filters, isFiltered } from './list-query.ts';

interface Props {
  project: Project | undefined;
  filters: Filters;
  matches: number;
  children: ComponentChildren;
}

export function FilterBar({ project, filters, matches, children }: Props) {
  const { isStaff } = useRights();
  return (
    <div class="toolbar">
      <SearchBox label="Search findings" value={filters.search ?? ''} onSearch={(search) => changeQuery({ search })} />
      <Menu filters={filters} name="risk" label="Risk" options={RISK_LABELS} />
      <Menu filters={filters} name="remediation_stage" label="Stage" options={STAGE_LABELS} />
      {isStaff && <Menu filters={filters} name="status" label="Status" options={STATUS_LABELS} />}
      <Checkbox
        label="Overdue"
        value={filters.overdue === 'true'}
        onChange={(overdue) => changeQuery({ overdue: overdue ? 'true' : undefined })}
      />
      {filters.client_id && <ClientChip id={filters.client_id} />}
      {filters.team_id && <TeamChip id={filters.team_id} />}
      <span class="muted matches" role="status">
        {(isFiltered(filters) || !project) && counted(matches, 'result')}
      </span>
      {children}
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
