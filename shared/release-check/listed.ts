const MOST_NAMED = 3;
const LONGEST = 80;

const shortened = (text: string) => ([...text].length > LONGEST ? `${[...text].slice(0, LONGEST).join('')}…` : text);

/** `a, b and c`, or `a, b, c and 9 more`. */
export function listed(things: string[]): string {
  const named = things.slice(0, MOST_NAMED).map(shortened);
  const last = things.length > MOST_NAMED ? `${things.length - MOST_NAMED} more` : named.pop();
  return named.length > 0 ? `${named.join(', ')} and ${last}` : String(last);
}
