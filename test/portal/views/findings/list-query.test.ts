import { expect, test } from '@jest/globals';
import { validQuery } from '../../../../portal/views/findings/list-query.ts';

const read = (address: string, isStaff: boolean) =>
  validQuery(Object.fromEntries(new URLSearchParams(address)), { isStaff, acrossProjects: false });

test.each([
  ['', { open: 'true' }],
  ['sort=-risk&page=2', { open: 'true' }],
  ['deleted=true&assignee_id=1&waiting_for_me=true&review_state=requested', { open: 'true' }],
  ['open=any', {}],
  ['host=a.example.com', { host: 'a.example.com' }],
])("a client's address ?%s asks for %j", (address, filters) => {
  expect(read(address, false).filters).toEqual(filters);
});

test('staff start from everything, and a bad value leaves the address', () => {
  const { filters, sort, corrections } = read('open=any&sort=colour&assignee_id=me&risk=high', true);
  expect([filters, sort]).toEqual([{ risk: 'High' }, undefined]);
  expect(corrections).toStrictEqual({ open: undefined, sort: undefined, assignee_id: undefined, risk: 'High' });
});

test('an address with search still searches, and is rewritten so that the search can be cleared', () => {
  const { filters, corrections } = read('search=cross+site', false);
  expect(filters).toEqual({ q: 'cross site' });
  expect(corrections).toStrictEqual({ q: 'cross site', search: undefined });
  expect(read('search=old&q=new', true).filters).toEqual({ q: 'new' });
});
