import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { begin, openClashes, rebase, sending, settle, unsettle } from '../../../../portal/views/editor/edit.ts';
import { bodyOf, valuesOf } from '../../../../portal/views/editor/form-values.ts';
import { merge } from '../../../../portal/views/editor/merge.ts';

const start = valuesOf({ title: 'Title', description: 'One\n\nTwo\n\nThree', poc: 'Proof' });

function merged(base, mine, theirs, side?) {
  const [a, b, c] = [base, mine, theirs].map(valuesOf);
  const { values, clashes } = merge({ base: a, mine: b, theirs: c }, side);
  return { ...bodyOf(values, Object.keys(values)), clashes };
}

describe('two edits', () => {
  test('of different fields are combined, a cleared field included', () => {
    expect(merged({ poc: 'Proof' }, {}, { poc: 'Proof', title: 'Theirs' })).toMatchObject({
      poc: '',
      title: 'Theirs',
      clashes: [],
    });
  });

  test('of one value clash, unless they agree', () => {
    expect(merged({}, { title: 'Mine', status: 'done' }, { title: 'Theirs', status: 'done' })).toMatchObject({
      title: 'Mine',
      clashes: ['title'],
    });
  });

  test('of different paragraphs are combined, whatever the line ends', () => {
    const paragraphs = fc.array(fc.constantFrom('base', 'mine', 'theirs'), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(paragraphs, fc.constantFrom('\n\n', '\r\n\r\n'), (owners, gap) => {
        const text = (editors, between) => ({
          poc: owners.map((owner, index) => `${index} ${editors.includes(owner) ? owner : 'base'}`).join(between),
        });
        const result = merged(text([], gap), text(['mine'], '\n\n'), text(['theirs'], gap));
        expect(result.clashes).toEqual([]);
        expect(result.poc.replaceAll('\r', '')).toBe(text(['mine', 'theirs'], '\n\n').poc);
      }),
      { seed: 7 },
    );
  });

  const hosts = (...names) => ({ affected_hosts: names.map((endpoint) => ({ endpoint })) });
  test.each([
    ['add a host each', ['a', 'b', 'm'], ['a', 'b', 't'], ['a', 'b', 't', 'm'], []],
    ['change neighbouring hosts', ['m', 'b'], ['a', 't'], ['t', 'm'], []],
    ['remove a host each', ['b'], ['a'], [], []],
    ['change the same host', ['m', 'b'], ['t', 'b'], ['m', 'b'], ['affected_hosts']],
    ['change and remove the same host', ['m', 'b'], ['b'], ['m', 'b'], ['affected_hosts']],
  ])('that %s', (_, mine, theirs, expected, clashes) => {
    expect(merged(hosts('a', 'b'), hosts(...mine), hosts(...theirs))).toMatchObject({ ...hosts(...expected), clashes });
  });

  test('of different categories and extra fields are combined', () => {
    const version = (ids, extra_fields) => ({ categories: ids.map((id) => ({ id })), extra_fields });
    const result = merged(version([1], { a: 1, b: 2 }), version([2], { a: 5, b: 2 }), version([1, 3], { a: 1, c: 3 }));
    expect([result.categories, result.extra_fields, result.clashes]).toEqual([[3, 2], { a: 5, c: 3 }, []]);
  });

  test("never pair one's vector with the other's score", () => {
    const versions = [
      { cvss: 'a', cvss_score: 1 },
      { cvss: 'a', cvss_score: 2 },
      { cvss: 'b', cvss_score: 3 },
    ];
    expect(merged(...versions, 'mine')).toMatchObject({ ...versions[1], clashes: ['cvss'] });
    expect(merged(...versions, 'theirs')).toMatchObject(versions[2]);
  });
});

describe('an edit that meets a newer version', () => {
  const typed = (edit, changes) => ({ ...edit, values: { ...edit.values, ...changes } });
  const stored = (changes) => ({ base: { ...start, ...changes }, etag: JSON.stringify(changes) });
  const fresh = begin(stored({}));

  test('knows its own unanswered write, as the API has tidied it', () => {
    const lost = sending(typed(fresh, { status: 'done', title: ' New ', cvss: { vector: '', score: '7,50' } }));
    const latest = stored({ status: 'done', title: 'New', cvss: { vector: '', score: '7.5' } });
    const { edit, byOthers } = rebase(typed(lost, { status: 'draft' }), latest);
    expect([byOthers, edit.values.status, edit.clashes]).toEqual([false, 'draft', []]);
  });

  test("does not take a colleague's write for its own", () => {
    const lost = sending(typed(fresh, { status: 'done' }));
    const { edit, byOthers } = rebase(lost, stored({ status: 'in-progress' }));
    expect([byOthers, openClashes(edit).map(({ field }) => field)]).toEqual([true, ['status']]);
  });

  test('keeps a clash until it is settled, for the disputed paragraph alone, and can reopen it', () => {
    const description = 'Their one\n\nTwo\n\nThree';
    const first = rebase(typed(fresh, { description: 'My one\n\nTwo\n\nMy three' }), stored({ description })).edit;
    const second = rebase(first, stored({ description, poc: 'Their proof' })).edit;
    expect(openClashes(second)).toMatchObject([{ field: 'description' }]);

    const theirs = settle(second, second.clashes[0], 'theirs');
    expect([theirs.values.description, openClashes(theirs)]).toEqual(['Their one\n\nTwo\n\nMy three', []]);
    expect(unsettle(theirs, theirs.clashes[0])).toEqual(second);

    const mine = settle(second, second.clashes[0], 'mine');
    expect(openClashes(rebase(mine, stored({ description, poc: 'Again' })).edit)).toEqual([]);
    expect(openClashes(rebase(mine, stored({ description: 'Again\n\nTwo\n\nThree' })).edit)).toHaveLength(1);
  });
});
