import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import type { HostValues } from './form-values.ts';
import { useRows } from './use-rows.ts';

const BLANK_HOST: HostValues = { endpoint: '', port: '', protocol: '', description: '' };

const COLUMNS = [
  ['endpoint', 'URL, host or path'],
  ['port', 'Port'],
  ['protocol', 'Protocol'],
] as const;

interface Props {
  label: string;
  name: string;
  value: HostValues[];
  complaints: Map<string, string>;
  onChange(hosts: HostValues[]): void;
}

export function HostsField({ label, name: field, value: hosts, complaints, onChange }: Props) {
  const { shown, more, showAll } = useFirstFew(hosts);
  const rows = useRows(hosts, BLANK_HOST, (next) => {
    if (next.length >= hosts.length) showAll();
    onChange(next);
  });

  return (
    <fieldset class="stack tight" name={field} {...rows.container}>
      <legend>{label}</legend>
      {shown.map((host, index) => (
        <div key={index} class="host-row" data-row>
          {COLUMNS.map(([column, name]) => (
            <TextField
              key={column}
              bare
              label={`Host ${index + 1}: ${name}`}
              placeholder={name}
              value={host[column]}
              invalid={complaints.has(`affected_hosts.${index}.${column}`)}
              onChange={(text) => onChange(hosts.with(index, { ...host, [column]: text }))}
            />
          ))}
          <Button kind="quiet" icon="close" label={`Remove host ${index + 1}`} onClick={() => rows.remove(index)} />
          {host.description && <small>{host.description}</small>}
        </div>
      ))}
      {more}
      <div>
        <Button icon="plus" onClick={rows.add}>
          Add a host
        </Button>
      </div>
    </fieldset>
  );
}
