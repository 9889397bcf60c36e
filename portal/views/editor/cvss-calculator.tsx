import { useId, useState } from 'preact/hooks';
import { groupBy } from '../../../shared/domain/collections.ts';
import { baseScoreOf } from '../../../shared/domain/cvss-score.ts';
import { Badge } from '../../ui/badges.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Form } from '../../ui/form.tsx';
import { baseMetricsOf, type Choices, readVector, severityOf, VERSIONS, writeVector } from './cvss-metrics.ts';

export { baseScoreOf };

interface Props {
  vector: string;
  onUse(vector: string): void;
  onClose(): void;
}

/** Scores with the API's own function. */
export function Calculator({ vector: given, onUse, onClose }: Props) {
  const start = readVector(given);
  const [version, setVersion] = useState(start.version);
  const [chosen, setChosen] = useState<Record<string, Choices>>({ [start.version]: start.choices });
  const choices = chosen[version] ?? {};
  const metrics = baseMetricsOf(version);
  const vector = writeVector(version, choices);
  const score = baseScoreOf(vector);
  const left = metrics.filter(({ code, options }) => !options.some((option) => option.code === choices[code])).length;

  function use() {
    onUse(vector);
    onClose();
  }

  return (
    <Dialog title="CVSS calculator" onClose={onClose}>
      <Form onSubmit={use}>
        <div class="calculator">
          <Segments
            label="Version"
            options={VERSIONS.map((code) => ({ code, name: code }))}
            value={version}
            onChange={(next) => setVersion(next)}
          />
          {[...groupBy(metrics, ({ group }) => group)].map(([group, own]) => (
            <fieldset key={`${version} ${group}`} class="metrics">
              <legend>{group}</legend>
              {own.map(({ code, name, options }) => (
                <Segments
                  key={code}
                  label={name}
                  options={options}
                  value={choices[code]}
                  onChange={(value) => setChosen({ ...chosen, [version]: { ...choices, [code]: value } })}
                />
              ))}
            </fieldset>
          ))}
        </div>
        <div class="calculated">
          <div role="status">
            {score === null ? (
              <span class="muted">
                {left > 0 ? `${left} more to choose` : 'The vector has a metric that this version does not know'}
              </span>
            ) : (
              <>
                <strong>{score.toFixed(1)}</strong> <Badge tone={severityOf(score)}>{severityOf(score)}</Badge>
              </>
            )}
          </div>
          <div class="actions end">
            <Button onClick={onClose}>Cancel</Button>
            <Button kind="primary" disabled={score === null}>
              Use this score
            </Button>
          </div>
          <code>{vector}</code>
        </div>
      </Form>
    </Dialog>
  );
}

interface SegmentsProps<Code> {
  label: string;
  options: { code: Code; name: string; meaning?: string }[];
  value: Code | undefined;
  onChange(code: Code): void;
}

function Segments<Code extends string>({ label, options, value, onChange }: SegmentsProps<Code>) {
  const id = useId();
  return (
    <div class="segments" role="radiogroup" aria-labelledby={id}>
      <span id={id}>{label}</span>
      <div>
        {options.map(({ code, name, meaning }) => (
          <label key={code} title={meaning}>
            <input type="radio" name={id} checked={code === value} onChange={() => onChange(code)} />
            {name}
          </label>
        ))}
      </div>
    </div>
  );
}
