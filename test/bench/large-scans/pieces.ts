export const PROSE = 'The component is affected by a flaw that an attacker could use. '.repeat(12);
export const VECTOR = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';
export const RULES = 3000;

export const ruleAt = (index: number) => index % RULES;
export const cveAt = (index: number) => `CVE-2020-${10_000 + ruleAt(index)}`;
/** Each result is in a new place and has its own evidence, which is the costly case. */
export const hostAt = (index: number) => `host-${index}.example.com`;
export const urlAt = (index: number) => `https://${hostAt(index)}/page`;
export const requestAt = (index: number) => `GET /page HTTP/1.1\nHost: ${hostAt(index)}\n\n${PROSE}`;
export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, n) => make(n));

export const text = (open: string, piece: (index: number) => string, close = '') => ({ open, piece, close });

/** The pieces are the items of an array, or the members of an object. */
const list = (open: string, piece: (index: number) => string, close: string) =>
  text(open, (index) => (index === 0 ? '' : ',') + piece(index), close);

export const json = (open: string, item: (index: number) => unknown, close: string) =>
  list(open, (index) => JSON.stringify(item(index)), close);

export const members = (open: string, item: (index: number) => unknown, close: string) =>
  list(open, (index) => `"item-${index}":${JSON.stringify(item(index))}`, close);

export const elements = (fields: Record<string, string | number>) =>
  Object.entries(fields)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join('');
