import { useState } from 'preact/hooks';
import { isReleased } from '../../../shared/domain/finding.ts';
import { call } from '../../api/call.ts';
import { useLoad } from '../../state/use-load.ts';
import { counted } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';

const MOST_SHOWN = 100;

interface Props {
  projectUuid: string;
  withDrafts: boolean;
  value: string[];
  onChange(uuids: string[]): void;
}

export function FindingChoice({ projectUuid, withDrafts, value: chosen, onChange }: Props) {
  const [q, setQ] = useState('');
  const path = { project_uuid: projectUuid };
  const query = { q: q.trim() || undefined, per_page: MOST_SHOWN };
  const load = useLoad((signal) => call('listProjectFindings', { path, query, signal }), [query.q]);
  const choose = (uuids: string[]) => onChange([...new Set([...chosen, ...uuids])]);

  return (
    <fieldset class="stack tight">
      <legend>{counted(chosen.length, 'finding')} chosen</legend>
      <TextField label="Search the findings" bare placeholder="Search" value={q} onChange={setQ} />
      <Loaded load={load}>
        {({ data }) => {
          const findings = data.filter((finding) => withDrafts || isReleased(finding));
          return (
            <>
              <div class="finding-choice">
                {findings.map(({ uuid, reference, number, title, risk }) => (
                  <Checkbox
                    key={uuid}
                    label={`${reference ?? `#${number}`} ${title} (${risk})`}
                    value={chosen.includes(uuid)}
                    onChange={(on) => (on ? choose([uuid]) : onChange(chosen.filter((other) => other !== uuid)))}
                  />
                ))}
                {findings.length === 0 && <small>No finding matches.</small>}
                {data.length === MOST_SHOWN && <small>These are the first {MOST_SHOWN}. Search for others.</small>}
              </div>
              <div class="actions">
                <Button kind="quiet" onClick={() => choose(findings.map(({ uuid }) => uuid))}>
                  Choose all shown
                </Button>
                <Button kind="quiet" onClick={() => onChange([])}>
                  Choose none
                </Button>
              </div>
            </>
          );
        }}
      </Loaded>
    </fieldset>
  );
}
