import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

const PAUSE_MS = 250;

/** Searches once the typing pauses. */
export function SearchBox({ label, value, onSearch }: { label: string; value: string; onSearch(text: string): void }) {
  const [text, setText] = useState(value);
  const searched = useRef(value);

  useEffect(() => {
    if (value !== searched.current) setText(value);
    searched.current = value;
  }, [value]);

  useEffect(() => {
    const words = text.trim();
    if (words === searched.current) return undefined;
    const timer = setTimeout(() => {
      searched.current = words;
      onSearch(words);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  return (
    <div class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={text}
        spellcheck={false}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </div>
  );
}
