import ipaddr from 'ipaddr.js';
import { groupBy, isPresent } from '../domain/collections.ts';
import type { AffectedHost } from '../domain/finding.ts';
import { hostIn } from '../domain/hosts.ts';
import type { ProjectText } from '../domain/project.ts';

/** A host, or a port or a path of it. */
interface Place {
  host: string;
  port: number | null;
  path: string;
}

/** The first and last address of a network or a range. */
type Addresses = [first: bigint, last: bigint];

const USUAL_PORTS: Record<string, number> = { http: 80, https: 443 };
const ADDRESS_RANGE = /^((?:\d{1,3}\.){3})(\d{1,3})-((?:\d{1,3}\.){3})?(\d{1,3})$/;
const STARRED_NETWORK = /^((?:\d{1,3}\.){3})\*$/;
const DOMAIN = /\.\p{L}[\p{L}\d-]+$/u;
const APP_ID = /^(com|org)\.(?!.*\.(com|org|net)$)/;

const isAddress = (host: string) => ipaddr.IPv4.isValidFourPartDecimal(host) || ipaddr.IPv6.isValid(host);

/** The leading 1 keeps IPv4 and IPv6 addresses apart. */
const numberOf = (address: string) =>
  ipaddr
    .parse(address)
    .toByteArray()
    .reduce((number, byte) => number * 256n + BigInt(byte), 1n);

function addressesIn(word: string): Addresses | undefined {
  const [address = '', bits] = word.replace(STARRED_NETWORK, '$10/24').split('/');
  if (bits && isAddress(address) && ipaddr.isValidCIDR(`${address}/${bits}`)) {
    const size = 2n ** BigInt((address.includes(':') ? 128 : 32) - Number(bits));
    const first = (numberOf(address) / size) * size;
    return [first, first + size - 1n];
  }
  const [, start, from, end = start, to] = ADDRESS_RANGE.exec(word) ?? [];
  const [first, last] = [`${start}${from}`, `${end}${to}`];
  return isAddress(first) && isAddress(last) ? [numberOf(first), numberOf(last)] : undefined;
}

function placeIn(endpoint: string): Place | undefined {
  const named = hostIn(endpoint);
  const path = /^(?:\w+:\/\/)?[^/?#]*([^?#*\s]*)/.exec(endpoint)?.[1] ?? '';
  return named && { ...named, path: path.replace(/\/$/, '') };
}

/** `Phishing`, `Android` and `com.example.app` are read as hosts, but seldom mean one. */
const isSurelyHost = (endpoint: string, { host, port }: Place) =>
  endpoint.includes('://') || port !== null || (DOMAIN.test(host) && !APP_ID.test(host)) || isAddress(host);

function namesHosts(word: string): boolean {
  const place = placeIn(word);
  return addressesIn(word) !== undefined || (place !== undefined && isSurelyHost(word, place));
}

const wordsOf = (entry: string) =>
  entry
    .replace(/(?<=\d) [-–] (?=\d)/g, '-')
    .split(/[\s,;()]+/)
    .map((word) => word.replace(/[.:]$/, ''))
    .filter(Boolean);

/** `a.test, b.test (production)` names two hosts. `No load tests on a.test` is about one, and names none. */
function leadingHosts(entry: string): string[] {
  const words = wordsOf(entry);
  const end = words.findIndex((word) => !namesHosts(word));
  return end === -1 || words.length === 1 ? words : words.slice(0, end);
}

/** `a.b.test` itself, then `*.b.test` and `*.test`. */
function namesCovering(host: string): string[] {
  const labels = host.split('.').slice(-127);
  return [host, ...labels.slice(1).map((_, index) => `*.${labels.slice(index + 1).join('.')}`)];
}

/** Gives, for a host, the places that the words name on it. A network names the whole host. */
function coverage(words: string[]): (host: string) => Omit<Place, 'host'>[] {
  const networks = words.map(addressesIn).filter(isPresent);
  const places = words.filter((word) => !addressesIn(word)).map(placeIn);
  const byHost = groupBy(places.filter(isPresent), ({ host }) => host);
  return (host) => {
    const number = isAddress(host) ? numberOf(host) : 0n;
    if (networks.some(([first, last]) => first <= number && number <= last)) return [{ port: null, path: '' }];
    return namesCovering(host).flatMap((name) => byHost.get(name) ?? []);
  };
}

/** Gives the way to name an affected host that lies outside the scope. An excluded port or path excludes no more. */
export function strayFinder({ in_scope, out_of_scope }: ProjectText['scope']) {
  const listsHosts = in_scope.some((entry) => leadingHosts(entry).some(namesHosts));
  const included = coverage(in_scope.flatMap(wordsOf));
  const excluded = coverage(out_of_scope.flatMap(leadingHosts));

  return ({ endpoint, port }: Pick<AffectedHost, 'endpoint' | 'port'>): string | undefined => {
    const place = placeIn(endpoint);
    if (!place) return undefined;
    const { host, path } = place;
    const usedPort = place.port ?? port ?? USUAL_PORTS[/^https?(?=:)/i.exec(endpoint)?.[0].toLowerCase() ?? ''];
    const isExcluded = excluded(host).some(
      (entry) => (entry.port === null || entry.port === usedPort) && `${path}/`.startsWith(`${entry.path}/`),
    );
    const isLeftOut = listsHosts && isSurelyHost(endpoint, place) && included(host).length === 0;
    return isExcluded || isLeftOut ? host : undefined;
  };
}
