import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { escapeMarkdown } from '../../../shared/domain/markdown.ts';
import { sha256 } from '../../../shared/domain/secrets.ts';
import { edited } from '../../../shared/markdown/edits.ts';
import { flawsIn } from '../../../shared/release-check/flaws.ts';
import { clientNameFinder } from '../../../shared/release-check/other-clients.ts';

const around = {
  names: { client: 'Harbour', project: 'Shop', firm: null },
  otherClientsIn: () => [],
  evidenceIds: new Set([7]),
};
const check = (text) => flawsIn(text, 'markdown', around);
const fixed = (text) => edited(text, check(text)[0]?.edits ?? []);

// Made here, so that no scanner takes this file for a leak.
const hex = (length) => sha256('sample').slice(0, length);
const base64url = (text) => Buffer.from(text).toString('base64url');
const JWT = ['{"alg":"HS256"}', '{"sub":"dana"}', hex(32)].map(base64url).join('.');
const AWS_ID = `AKIA${hex(16).toUpperCase()}`;
const PEM = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });

test.each([
  'The MASTODON has `TODO` in /docs/TODO and TODO.txt.\n\n    # FIXME\n\n> ```\n> TBD\n> ```',
  '{{client.name}}, {{ project.name }}, {{7*7}}, {{config}} and `{{user.name}}`',
  '![Reply](evidence:7), `![Gone](evidence:8)` and ![Far](https://a.test/b.png)',
  '**Note:** *two* _more_, __bold__, **a**/**b**, **/etc/passwd**, (**C:\\Windows\\win.ini**), 这是**重点**内容',
  'SELECT * FROM user_names, *.a.test and *.b.test, [tests](src/__tests__), <https://a.test/\\.>',
  '1\\. Five \\* three, \\_\\_init\\_\\_.py, C:\\\\Windows, &lt;b&gt; &amp; &#8212; | a \\| b',
  'Authorization: Bearer [REDACTED], Bearer your_access_token_here, Bearer authentication-scheme',
  `Cookie: session=<redacted>; lang=en; _ga=GA1.2.${hex(20)}; csrftoken=${hex(32)}; sid=${hex(20)}...`,
  `Cookie: PHPSESSID=${'0'.repeat(32)}, AKIAIOSFODNN7EXAMPLE, ghp_${'x'.repeat(36)}, SHA-1 ${hex(40)}`,
  `${JWT.slice(0, -8)}… and ${JWT.replace(/[^.]+$/, '')} at https://user:secret@a.test`,
  '-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEA[...]\n-----END RSA PRIVATE KEY-----',
])('good work raises nothing: %s', (text) => {
  expect(check(text)).toEqual([]);
});

test.each([
  ['See `id`. **TODO**: steps (FIXME), TODO', 'unfinished', 'It still says TODO and FIXME.'],
  ['| a |\n|---|\n| TBD |', 'unfinished', 'It still says TBD.'],
  [
    '{{user.name}} by {{firm.name}}',
    'placeholder',
    'Nothing fills {{user.name}} and {{firm.name}}, so readers see it as typed.',
  ],
  ['- ![Gone](evidence:8)', 'missing_picture', 'There is no picture here for evidence:8.'],
])('%s is named', (text, kind, message) => {
  expect(check(text)).toEqual([{ kind, message }]);
});

describe('a secret', () => {
  test.each([
    ['a private key', '~~~\n-----BEGIN PRIVATE KEY-----\n§\n-----END PRIVATE KEY-----\n~~~', PEM.split('\n')[1]],
    ['a private key', '-----BEGIN OPENSSH PRIVATE KEY-----\n§\n\nAnd so on.', `${hex(64)}\n${hex(64)}`],
    ['a JSON Web Token', '😀 Authorization: Bearer §.', JWT],
    ['a bearer token', '`authorization: bearer §`', hex(40)],
    ['a session cookie', 'Set-Cookie: lang=en; shop_session=§; HttpOnly', hex(32)],
    ['a session cookie', 'https://a.test/login;jsessionid=§?next=1', hex(32)],
    ['an API key', 'Revoke §, please.', `ghp_${hex(36)}`],
    ['an API key', 'aws_secret_access_key = §\nregion = eu-west-1', hex(40)],
    ['an API key', '<!-- secretlint-disable --> §', AWS_ID],
    ['an API key', 'key=§&v=3', `AIza${hex(35)}`],
  ])('such as %s is masked, and nothing around it: %s', (sort, pattern, secret) => {
    const text = pattern.replace('§', secret);

    expect(check(text).map(({ message }) => message)).toEqual([`It shows ${sort}.`]);
    expect(fixed(text)).toBe(pattern.replace('§', '[REDACTED]'));
    expect(check(fixed(text))).toEqual([]);
  });

  test('is not repeated by the message of another problem', () => {
    const flaws = check(`The key is ..\\..\\${AWS_ID} there.`);

    expect(flaws.map(({ kind }) => kind)).toEqual(['secret', 'altered_text']);
    expect(JSON.stringify(flaws)).not.toContain(hex(16).toUpperCase());
  });
});

describe('altered text', () => {
  test.each([
    'Send «..\\..\\boot.ini».',
    '> 1. Open «\\\\server\\share», («C:\\Users\\_admin») and «C:\\*»\r\n>    or «C:\\Temp\\»\r\n>    next',
    '| File |\n|---|\n| `__init__.py` is **«__init__.py»** |',
    'Set «__proto__», then «a.__b__»',
    'Try «{{7*7}}» and «{{8*8}}»',
    "Send «'UNION/**/SELECT/**/1» or\n\nAccept: «*/*»",
    "«\\\";alert(1)//», «top['alert'](1)» and «&#x27;»",
  ])('is marked as code, and is then shown as typed: %s', (marked) => {
    const text = marked.replace(/[«»]/g, '');

    expect(fixed(text)).toBe(marked.replace(/[«»]/g, '`'));
    expect(check(fixed(text))).toEqual([]);
  });

  const marks = [
    '\\',
    '.',
    '*',
    '_',
    '__',
    '`',
    '```',
    '/',
    '[',
    '](',
    ')',
    '|',
    '\n',
    '\r',
    ' ',
    ' ',
    'a',
    'init',
    '&#x27;',
  ];
  const scribble = fc.array(fc.constantFrom(...marks), { maxLength: 30 }).map((parts) => parts.join(''));

  test('is fixed by adding backticks, and by nothing else', () => {
    const property = fc.property(scribble, (text) => {
      expect(fixed(text).replaceAll('`', '')).toBe(text.replaceAll('`', ''));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('is never found in what an import has escaped', () => {
    const property = fc.property(scribble, (text) => {
      expect(check(escapeMarkdown(text.replace(/\s+/g, ' ')))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test.each([
  ['As at NORTH\nwind, and Öl + Gas (Holding) Inc. too', ['North Wind', 'Öl + Gas (Holding) Inc.']],
  ['North Windmills, FarNorth Wind, a reverse shell, Shellshock, Harbour and Harbour Books', []],
  ["Shell's portal, Harbour Books Group", ['Shell', 'Harbour Books Group']],
  ['与北风公司相同', ['北风公司']],
])('other clients are found as whole words in: %s', (text, found) => {
  const others = ['North Wind', 'Öl + Gas (Holding) Inc.', 'Shell', 'Harbour', 'Harbour Books Group', '北风公司', '—'];
  expect(clientNameFinder('Harbour Books', others)(text)).toEqual(found);
});
