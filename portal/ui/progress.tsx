import type { Progress as Stage } from '../api/types.ts';

export function Progress({ label, share }: { label: string; share?: number }) {
  return (
    <div class="progress">
      <span>{label}</span>
      <progress key={share === undefined} aria-label={label} value={share} />
    </div>
  );
}

/** Counts a file's bytes as they go, and then says what the server is `working` on. */
export function CallProgress({ progress: { stage, share }, working }: { progress: Stage; working: string }) {
  const label = stage === 'sending' ? 'Uploading…' : working;
  return <Progress label={share === undefined ? label : `${label} ${Math.round(share * 100)}%`} share={share} />;
}
