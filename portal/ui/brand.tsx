import { useState } from 'preact/hooks';
import { branding } from '../session/branding.ts';
import { useObservable } from '../state/observable.ts';

/** A logo that is so much wider than high spells out the name itself. */
const WORDMARK_RATIO = 2;

export function Brand() {
  const { firm_name, logo_url } = useObservable(branding) ?? {};
  const [shape, setShape] = useState<{ url?: string | null; ratio?: number }>({});
  const isKnown = shape.url === logo_url;
  const hasLogo = logo_url && !(isKnown && shape.ratio === undefined);
  const isWordmark = isKnown && (shape.ratio ?? 0) > WORDMARK_RATIO;
  return (
    <span class="brand">
      {hasLogo && (
        <img
          class="logo"
          src={logo_url}
          alt=""
          onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
            setShape({ url: logo_url, ratio: naturalWidth / naturalHeight })
          }
          onError={() => setShape({ url: logo_url })}
        />
      )}
      {!hasLogo && !firm_name && <span class="brand-mark" />}
      <span class={isWordmark ? 'unseen' : 'brand-name'}>{firm_name ?? 'Assay'}</span>
    </span>
  );
}
