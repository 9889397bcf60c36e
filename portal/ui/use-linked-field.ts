import { useEffect } from 'preact/hooks';
import { useAddress } from '../state/address.ts';

/** A link can name the field that it is about, as `?field=poc`. */
export function useLinkedField(): void {
  const { field } = useAddress().query;
  useEffect(() => {
    const [named] = document.getElementsByName(field ?? '');
    (named?.querySelector<HTMLElement>('input, button') ?? named)?.focus();
  }, [field]);
}
