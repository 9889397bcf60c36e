import { expect, test } from '@jest/globals';
import { strayFinder } from '../../../shared/release-check/scope.ts';

const straysAmong = (endpoints, in_scope, out_of_scope = []) => {
  const strayOf = strayFinder({ in_scope, out_of_scope });
  return endpoints.filter((endpoint) => strayOf({ endpoint, port: null }) !== undefined);
};

test.each([
  ['*.shop.a.test', ['API.shop.a.test', 'https://x.y.shop.a.test:8443/z'], ['myshop.a.test', 'shop.a.test']],
  ['https://a.test/app (production), b.test', ['http://a.test/other', 'b.test:22'], ['a.test.example', 'www.a.test']],
  ['192.0.2.0/25', ['192.0.2.0', 'http://192.0.2.127:8080/'], ['192.0.2.128', '::ffff:0:1', 'a.test']],
  ['192.0.2.*', ['192.0.2.255'], ['192.0.3.0']],
  ['192.0.2.10 - 192.0.3.5', ['192.0.2.10', '192.0.3.5'], ['192.0.2.9', '192.0.3.6']],
  ['192.0.2.10-20', ['192.0.2.20'], ['192.0.2.21']],
  ['2001:DB8::/64', ['2001:db8:0::5', 'https://[2001:db8::6]/'], ['2001:db8:1::5']],
  ['a.test', ['src/share.py:42', 'Android', 'com.example.app', 'Login page'], ['http://intranet/']],
])('a scope of %s takes in its own hosts alone', (entry, inside, outside) => {
  expect(straysAmong([...inside, ...outside], [entry])).toEqual(outside);
});

test('a scope in words leaves out nothing, but the hosts that it mentions count once others are listed', () => {
  expect(straysAmong(['a.test'], ['The office network', 'Phishing', 'Version 2.1', 'The shop at b.test'])).toEqual([]);
  expect(straysAmong(['a.test', 'b.test'], ['c.test', 'The shop at b.test.'])).toEqual(['a.test']);
});

test('an exclusion wins, as far as it reaches', () => {
  const excluded = ['pay.a.test', 'https://shop.a.test/admin/', 'db.a.test:443', 'DC01', 'No load tests on www.a.test'];
  const outside = ['https://PAY.a.test:8443/x', 'https://shop.a.test/admin/users', 'https://db.a.test', 'dc01'];
  const inside = ['shop.a.test', 'https://shop.a.test/administration', 'db.a.test:22', 'www.a.test'];
  expect(straysAmong([...inside, ...outside], ['*.a.test'], excluded)).toEqual(outside);
});
