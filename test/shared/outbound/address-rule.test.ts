import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { faultOfUrl, isPublicAddress, NOT_PUBLIC } from '../../../shared/outbound/address-rule.ts';

// The rule is a pure function: nothing here is looked up or called.

test.each([
  ...['0.0.0.0', '10.1.2.3', '100.64.0.1', '127.0.0.1', '169.254.1.1', '172.16.0.1', '172.31.255.255', '192.168.1.1'],
  ...['192.0.0.8', '192.0.2.1', '198.18.0.1', '203.0.113.9', '224.0.0.1', '240.0.0.1', '255.255.255.255'],
  ...['::', '::1', 'fe80::1', 'fd00::1', 'fec0::1', 'ff02::1', '2001:db8::1', '2001::1', '2002:a00:1::'],
  ...['::ffff:10.0.0.1', '::10.0.0.1', '64:ff9b::a00:1', '64:ff9b:1::1', 'example.com', ''],
])('%j is no public address', (address) => expect(isPublicAddress(address)).toBe(false));

test.each(['11.0.0.1', '172.32.0.1', '223.255.255.1', '2a00::1'])('%s is a public address', (address) =>
  expect(isPublicAddress(address)).toBe(true),
);

test('a private address is refused however it is spelt', () => {
  const spellingsOf = (b: number, c: number, d: number) => {
    const whole = 10 * 2 ** 24 + b * 2 ** 16 + c * 2 ** 8 + d;
    const dotted = `10.${b}.${c}.${d}`;
    return [dotted, `${dotted}.`, `012.${b}.${c}.${d}`, `${whole}`, `0x${whole.toString(16)}`, `[::ffff:${dotted}]`];
  };
  const byte = fc.nat(255);
  const property = fc.property(byte, byte, byte, (...bytes) => {
    for (const host of spellingsOf(...bytes)) expect(faultOfUrl(`https://${host}/`, true)).toBe(NOT_PUBLIC);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each([
  ['https://hooks.example.com/a?b', undefined],
  ['https://hooks.example.com:8443', undefined],
  ['hooks.example.com', 'must be a URL that starts with https://'],
  ['http://hooks.example.com', 'must be a URL that starts with https://'],
  ['https://dana@hooks.example.com', 'must not hold a user name or a password'],
  ['https://LOCALHOST./', NOT_PUBLIC],
  ['https://app.localhost/', NOT_PUBLIC],
  ['https://intranet/', NOT_PUBLIC],
  ['https://wiki.internal/', NOT_PUBLIC],
])('the fault of %s is: %s', (url, fault) => expect(faultOfUrl(url, false)).toBe(fault));

test('allowing loopback admits plain 127.0.0.1 and nothing else', () => {
  const urls = ['http://127.0.0.1:9/', 'http://127.0.0.2/', 'http://localhost/', 'https://127.0.0.1/', 'http://[::1]/'];
  expect(urls.filter((url) => !faultOfUrl(url, true))).toEqual(['http://127.0.0.1:9/']);
  expect(urls.filter((url) => !faultOfUrl(url, false))).toEqual([]);
});
