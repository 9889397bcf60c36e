import type { Edit, Range } from '../markdown/edits.ts';
import { knownKeysIn } from './known-keys.ts';

/** As an edit, it masks itself. */
export interface Secret extends Edit {
  /** What sort of secret it is, in words. */
  sort: string;
}

const MASK = '[REDACTED]';

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----).){40,16000}?)(?=-----END)/dgs;
const UNENDED_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----\s+((?:[\w+/=]{40,4000}\s{0,20}){1,200})/dg;
const KEY_MATERIAL = /[A-Za-z\d+/]{40}/;
const JWT = /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{16,})/dg;
const BEARER = /\bBearer[ \t]{1,8}([\w.~+/=|-]{15,}[\w~+/=-])/dgi;
/** Google's and Stripe's, which secretlint lacks. */
const OTHER_KEY = /(?<![\w-])(AIza[\w-]{35}(?![\w-])|[sr]k_live_[A-Za-z\d]{20,})/dg;

const COOKIE_HEADER = /\bCookie["']?:[^\r\n]+/gi;
const COOKIE = /(?<![\w.-])([\w.-]{1,80})="?([\w%+/=.:|!~-]{16,})/dg;
const SESSION_NAME = /sess(?!ion_?(time|count|start))|(?<![a-z])sid$|auth(?!or)|token|jwt|remember|logged_in|identity/i;
const NOT_A_SESSION = /[cx]srf|antiforgery|verification/i;
/** Frameworks' own names, which mean a session also where no header stands before them. */
const FRAMEWORK_COOKIE =
  /\b(?:PHPSESSID|JSESSIONID|ASP\.NET_SessionId|ASPSESSIONID[A-Z]{8}|ASPXAUTH|connect\.sid|laravel_session)=([\w%+/=.:!-]{16,})/dgi;

const REDACTION = /redacted|removed|example|placeholder|truncated|\bsnip\b|x{6}|\*{3}|\.{3}|…|█/i;
/** What follows a value that its author has cut short. */
const CUT = /^(\.{3}|…|\*{3}|█|[[<(](\.{3}|…|redacted|snip|truncated))/i;

/** `your_access_token_here` and `0000000000000000` are no secrets. */
function looksRandom(value: string): boolean {
  const hasMixedRun = value.split(/[^A-Za-z\d]+/).some((run) => run.length >= 8 && /\d/.test(run));
  const changesOfCase = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return new Set(value).size >= 7 && (hasMixedRun || changesOfCase > value.length / 6);
}

function rangeOf(match: RegExpExecArray, group: number, offset = 0): Range {
  const [start = 0, end = 0] = match.indices?.[group] ?? [];
  return { start: start + offset, end: end + offset };
}

const matchesOf = (text: string, pattern: RegExp): Range[] => [...text.matchAll(pattern)].map((one) => rangeOf(one, 1));

function privateKeysIn(text: string): Range[] {
  return [...matchesOf(text, PRIVATE_KEY), ...matchesOf(text, UNENDED_KEY)].flatMap(({ start, end }) => {
    const body = text.slice(start, end);
    // The line breaks at either end stay, and with them the lines that say what was masked.
    const range = { start: end - body.trimStart().length, end: start + body.trimEnd().length };
    return KEY_MATERIAL.test(body) ? [range] : [];
  });
}

function sessionCookiesIn(text: string): Range[] {
  const inHeaders = [...text.matchAll(COOKIE_HEADER)].flatMap((header) =>
    [...header[0].matchAll(COOKIE)]
      .filter(([, name = '']) => SESSION_NAME.test(name) && !NOT_A_SESSION.test(name))
      .map((cookie) => rangeOf(cookie, 2, header.index)),
  );
  return [...inHeaders, ...matchesOf(text, FRAMEWORK_COOKIE)];
}

/** In the order of the text. Of two that overlap, such as a JWT sent as a bearer token, the first stands for both. */
export function secretsIn(text: string): Secret[] {
  const textOf = ({ start, end }: Range) => text.slice(start, end);
  const isRandom = (range: Range) => looksRandom(textOf(range));
  const isRedacted = (range: Range) => REDACTION.test(textOf(range)) || CUT.test(text.slice(range.end, range.end + 12));
  const bySort = {
    'a private key': privateKeysIn(text),
    'a JSON Web Token': matchesOf(text, JWT),
    'an API key': [...knownKeysIn(text), ...matchesOf(text, OTHER_KEY)].filter((key) => new Set(textOf(key)).size > 7),
    'a bearer token': matchesOf(text, BEARER).filter(isRandom),
    'a session cookie': sessionCookiesIn(text).filter(isRandom),
  };
  const all = Object.entries(bySort)
    .flatMap(([sort, ranges]) => ranges.map((range) => ({ ...range, sort, text: MASK })))
    .filter((secret) => !isRedacted(secret))
    .sort((a, b) => a.start - b.start);

  const secrets: Secret[] = [];
  for (const secret of all) {
    const last = secrets.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else secrets.push(secret);
  }
  return secrets;
}
