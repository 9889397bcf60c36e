import { useState } from 'preact/hooks';
import { useLoad } from '../state/use-load.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { Loaded } from './loaded.tsx';

interface Props {
  /** A link lasts five minutes, so each view asks for its own. */
  link(): Promise<string>;
  name: string;
}

/** A picture that does not load leaves just its download. */
export function Picture({ link, name }: Props) {
  const { value: url } = useLoad(link, []);
  const [broken, setBroken] = useState(false);
  const [enlarged, setEnlarged] = useState(false);
  if (!url || broken) return null;
  return (
    <>
      <button type="button" class="picture" aria-label={`Enlarge ${name}`} onClick={() => setEnlarged(true)}>
        <img src={url} alt={name} onError={() => setBroken(true)} />
      </button>
      {enlarged && <Enlarged link={link} name={name} onClose={() => setEnlarged(false)} />}
    </>
  );
}

function Enlarged({ link, name, onClose }: Props & { onClose(): void }) {
  const load = useLoad(link, []);
  const [fitted, setFitted] = useState(true);
  return (
    <Dialog title={name} onClose={onClose}>
      <div class="stack">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <section class="enlarged" data-fitted={fitted} aria-label="Picture" tabIndex={0}>
          <Loaded load={load}>{(url) => <img src={url} alt={name} />}</Loaded>
        </section>
        <div class="actions end">
          <Button onClick={() => setFitted(!fitted)}>{fitted ? 'Actual size' : 'Fit to the screen'}</Button>
          <Button onClick={onClose}>Close</Button>
        </div>
      </div>
    </Dialog>
  );
}
