import { useEffect, useState } from 'preact/hooks';
import { useLoad } from '../../state/use-load.ts';
import { Button } from '../../ui/button.tsx';
import { type Control, TextField } from '../../ui/fields.tsx';
import { Notice } from '../../ui/notice.tsx';
import type { CvssValues } from './form-values.ts';

interface Props extends Control<CvssValues> {
  scoreError?: string;
}

const asText = (score: number | null | undefined) => score?.toFixed(1) ?? '';

/** The score follows the vector, and can then be overruled. Scoring is a large script, fetched once the fields are used. */
export function CvssField({ value: { vector, score }, error, scoreError, onChange }: Props) {
  const [calculating, setCalculating] = useState(false);
  const [isUsed, setUsed] = useState(false);
  const isNeeded = isUsed || calculating;
  const [awaitsScore, setAwaitsScore] = useState(false);
  const hasVector = vector.trim() !== '';
  const script = useLoad(async () => (isNeeded ? import('./cvss-calculator.tsx') : undefined), [isNeeded]);
  const cvss = script.value;
  const computed = hasVector ? cvss?.baseScoreOf(vector) : undefined;

  function changeVector(text: string) {
    setAwaitsScore(!cvss);
    onChange({ vector: text, score: text.trim() === '' ? score : asText(cvss?.baseScoreOf(text)) });
  }

  useEffect(() => {
    if (cvss && awaitsScore && score === '') onChange({ vector, score: asText(computed) });
    if (cvss) setAwaitsScore(false);
  }, [cvss]);

  const differs = typeof computed === 'number' && (score.trim() === '' || Number(score.replace(',', '.')) !== computed);
  return (
    <div class="stack tight" onFocusIn={() => setUsed(true)}>
      <TextField
        label="CVSS vector"
        placeholder="CVSS:3.1/AV:N/…"
        value={vector}
        error={error}
        onChange={changeVector}
      />
      <div class="cvss-score">
        <TextField
          label="CVSS score"
          value={score}
          invalid={scoreError !== undefined}
          onChange={(text) => onChange({ vector, score: text })}
        />
        <Button busy={calculating && script.pending} onClick={() => setCalculating(true)}>
          Calculator
        </Button>
      </div>
      <div class="cvss-note" role="status">
        {computed === null && <small>This is not a complete vector, so it gives no score. You can type one.</small>}
        {differs && (
          <small>
            The vector gives {asText(computed)}.{' '}
            <button type="button" onClick={() => changeVector(vector)}>
              Use that score
            </button>
          </small>
        )}
      </div>
      {script.error && (
        <Notice tone="warning">The calculator could not be fetched. Reload the page: your text is kept.</Notice>
      )}
      {calculating && cvss && (
        <cvss.Calculator vector={vector} onUse={changeVector} onClose={() => setCalculating(false)} />
      )}
    </div>
  );
}
