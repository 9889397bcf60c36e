import type { FunctionComponent } from 'preact';
import { useLoad } from '../state/use-load.ts';
import { Loaded } from './loaded.tsx';

/** A component whose script is fetched when it is first shown, or earlier if `preload` is called. */
export function onDemand<Props extends object>(fetchScript: () => Promise<FunctionComponent<Props>>) {
  let Fetched: FunctionComponent<Props> | undefined;

  async function preload() {
    Fetched ??= await fetchScript().catch(() => {
      throw new Error('This part of the portal could not be fetched. Check your connection and try again.');
    });
  }

  function OnDemand(props: Props) {
    const load = useLoad(preload, []);
    if (Fetched) return <Fetched {...props} />;
    // A browser remembers a script that failed until the page is loaded again.
    return <Loaded load={{ ...load, reload: () => location.reload() }}>{() => null}</Loaded>;
  }

  return Object.assign(OnDemand, { preload });
}
