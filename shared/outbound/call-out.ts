import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { LookupFunction } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { setting } from '../runtime/settings.ts';
import { faultOfUrl, hostOf, isAddress, isPublicAddress, NOT_PUBLIC } from './address-rule.ts';

// Every request to an address that a user gave goes through here.

const LOOKUP_MS = 2000;

class RefusedAddressError extends Error {
  override readonly name = 'RefusedAddressError';
}

const faultOf = (url: string) => faultOfUrl(url, setting('allowLoopback') === 'true');

async function publicAddressesOf(host: string) {
  const addresses = await lookup(host, { all: true });
  if (!addresses.every(({ address }) => isPublicAddress(address))) throw new RefusedAddressError(NOT_PUBLIC);
  return addresses;
}

/** The socket connects to the very addresses that were checked, so a name cannot change in between. */
export const checkedLookup: LookupFunction = (host, { all }, done) => {
  publicAddressesOf(host).then(
    (addresses) => (all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family)),
    (error) => done(error, ''),
  );
};

/** Why a URL may not be saved, as the end of a sentence. A name that does not resolve now passes: each call checks again. */
export async function refusalOf(url: string): Promise<string | undefined> {
  const fault = faultOf(url);
  if (fault) return fault;
  const host = hostOf(new URL(url));
  if (isAddress(host)) return undefined;
  const verdict = publicAddressesOf(host).then(
    () => undefined,
    (error) => (error instanceof RefusedAddressError ? NOT_PUBLIC : undefined),
  );
  return Promise.race([verdict, sleep(LOOKUP_MS, undefined, { ref: false })]);
}

interface Call {
  method: string;
  headers: Record<string, string>;
  body?: string;
  /** For the whole call, the reading of its answer included. */
  timeoutMs: number;
}

/** It follows no redirect, and each call has a connection of its own. Read the answer up to a limit, or destroy it. */
export async function callOut(url: string, { method, headers, body, timeoutMs }: Call): Promise<IncomingMessage> {
  const fault = faultOf(url);
  if (fault) throw new RefusedAddressError(fault);
  const target = new URL(url);
  const options = { method, headers, agent: false, lookup: checkedLookup, signal: AbortSignal.timeout(timeoutMs) };
  const request = (target.protocol === 'https:' ? httpsRequest : httpRequest)(target, options);
  // An error after the answer has begun reaches its reader.
  request.on('error', () => {});
  // A 101 closes the request with neither an answer nor an error.
  request.on('upgrade', (_, socket) => {
    socket.destroy();
    request.emit('error', new Error('The receiver switched protocols.'));
  });
  const [answer] = await once(request.end(body), 'response');
  return answer;
}
