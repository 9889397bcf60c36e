import { go, replaceAddress } from './address.ts';
import { useLifetime } from './use-lifetime.ts';

/** For moving on after a call. If the user has left the component by then, they stay where they are. */
export function useNavigation() {
  const lifetime = useLifetime();
  const whileHere = (move: (link: string) => void) => (link: string) => {
    if (!lifetime.aborted) move(link);
  };
  return { go: whileHere(go), replaceAddress: whileHere(replaceAddress) };
}
