import { useLayoutEffect } from 'preact/hooks';
import { useRights } from '../../session/me.ts';
import { useAddress } from '../../state/address.ts';
import { NotFound } from '../../ui/not-found.tsx';
import { pagesAt } from './pages.ts';

export function CurrentPage() {
  const rights = useRights();
  const { path } = useAddress();
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [path]);

  const found = pagesAt(path).find(({ needs }) => !needs || rights[needs]);
  if (!found) return <NotFound />;
  // Another thing gets a fresh page. Another tab of the same thing does not.
  const { tab: _tab, ...thing } = found.props;
  return <found.View key={JSON.stringify(thing)} {...found.props} />;
}
