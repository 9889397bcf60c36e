import ipaddr from 'ipaddr.js';

const LOOPBACK = '127.0.0.1';

/** The only part of IPv6 that is given out. The library calls much else `unicast` too. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Names that never belong to the public internet. */
const PRIVATE_NAME = /^[^.]*$|\.(localhost|local|localdomain|internal|home\.arpa)$/;

export const NOT_PUBLIC = 'must name a public address';

/** An IPv6 address that stands for an IPv4 one is refused, whichever that is. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.parse(text);
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
}

/** The URL parser has already brought every spelling of an address to one form. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$|\.+$/g, '');

export const isAddress = (host: string): boolean => ipaddr.isValid(host);

/** What is wrong with calling a URL, as far as that shows without looking its name up. */
export function faultOfUrl(text: string, allowsLoopback: boolean): string | undefined {
  if (!URL.canParse(text)) return 'must be a URL that starts with https://';
  const url = new URL(text);
  const host = hostOf(url);
  if (url.username || url.password) return 'must not hold a user name or a password';
  if (allowsLoopback && url.protocol === 'http:' && host === LOOPBACK) return undefined;
  if (url.protocol !== 'https:') return 'must be a URL that starts with https://';
  return (isAddress(host) ? isPublicAddress(host) : !PRIVATE_NAME.test(host)) ? undefined : NOT_PUBLIC;
}
