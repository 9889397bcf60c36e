import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { figuresIn } from '../../../../portal/markdown/placements.ts';
import { movedPlace, placement } from '../../../../portal/views/editor/insertion.ts';

test.each([
  ['typing after it', 'one two three', 3],
  ['typing right at it', 'one, two', 3],
  ['typing before it', 'step one two', 8],
  ['deleting before it', 'e two', 1],
  ['replacing what is around it', 'oXwo', 1],
  ['emptying the text', '', 0],
])('the place after "one" in "one two" follows %s', (_edit, after, place) => {
  expect(movedPlace(3, 'one two', after)).toBe(place);
});

test('a picture gets a line of its own, and its name as a caption', () => {
  expect(placement('ab', 1, 7, 'login_page.png')).toBe('\n![login page](evidence:7)\n');
  expect(placement('a\n\nb', 2, 7, 'image.png')).toBe('![Screenshot](evidence:7)');
});

test('no file name keeps a picture from being placed', () => {
  const name = fc.string({ unit: fc.constantFrom(...'a []()`*_\\!<>\n.|#') });
  fc.assert(
    fc.property(name, (filename) => {
      expect(figuresIn([placement('', 0, 7, filename)], [{ id: 7, is_image: true }])).toEqual([7]);
    }),
    { seed: 7, numRuns: 300 },
  );
});
