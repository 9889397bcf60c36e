import { isIPv6 } from 'node:net';

/** A scheme, a user, the host, a port, and whatever follows. All but the host may be missing. */
const ENDPOINT =
  /^(?<scheme>[a-z][a-z\d+.-]*:\/\/)?(?:[^/?#\\\s]*@)?(?<host>\[[\da-f:.]+\]|[\p{L}\p{N}_*.-]+)(?::(?<port>\d{1,5}))?(?<rest>[/?#\s].*)?$/isu;

/** Endings of source files. Those that are also a country's domain (`pl`, `rs`, `sh`, `cc`, `md`) are left out. */
const FILE_ENDINGS =
  `aspx bat c cfg conf cpp cs csproj css dll env exe go gradle h hpp html ini jar java js json jsp jsx kt lock mjs mod php
  properties ps1 py rb scala sql sum swift tf toml ts tsx txt vue xml yaml yml`.split(/\s+/);

const FILES_WITHOUT_ENDING = ['dockerfile', 'makefile', 'gemfile', 'jenkinsfile'];

/** Without a scheme, `src/login.js` and `app.js:12` are code, and `10.0.0.0/8` and `Login page` are no one host. */
function isSomethingElse(name: string, rest: string): boolean {
  if (name.startsWith('.') || FILES_WITHOUT_ENDING.includes(name)) return true;
  if (!name.includes('.')) return rest !== '';
  const isNetwork = /^[\d.]+$/.test(name) && /^\/\d{1,2}$/.test(rest);
  return isNetwork || FILE_ENDINGS.includes(name.slice(name.lastIndexOf('.') + 1));
}

/** One spelling for each IPv6 address. */
const normalAddress = (address: string) => new URL(`http://[${address.split('%')[0]}]`).hostname.slice(1, -1);

/** The host that an endpoint names, in lower case, with the port that is written in it. */
export function hostIn(endpoint: string): { host: string; port: number | null } | undefined {
  if (isIPv6(endpoint)) return { host: normalAddress(endpoint), port: null };
  const { scheme, host, port, rest = '' } = ENDPOINT.exec(endpoint)?.groups ?? {};
  if (host === undefined || scheme?.toLowerCase() === 'file://') return undefined;

  const written = port !== undefined && Number(port) <= 65_535 ? Number(port) : null;
  if (host.startsWith('[')) {
    return isIPv6(host.slice(1, -1)) ? { host: normalAddress(host.slice(1, -1)), port: written } : undefined;
  }
  const name = host.toLowerCase().replace(/\.$/, '');
  const hasPortAndPath = written !== null && rest !== '';
  if (name === '' || (!scheme && !hasPortAndPath && isSomethingElse(name, rest))) return undefined;
  return { host: name, port: written };
}
