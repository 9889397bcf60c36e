import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fitPicture, readPicture } from '../../../../functions/render/pictures/picture.ts';
import { aScreenshot } from '../sample-report.ts';
import { aJpeg } from './sample-jpeg.ts';
import { aPng } from './sample-png.ts';

test.each([
  ['too few rows', aPng([0, 1, 2], { height: 2 })],
  ['far more data than it declares', aPng(Array(100_000).fill(0))],
  ['an unknown filter', aPng([9, 1, 2])],
  ['no palette', aPng([0, 0, 0], { colorType: 3 })],
  ['no width', aPng([0], { width: 0 })],
])('a PNG with %s is damaged', (_, bytes) => {
  expect(readPicture(bytes)).toBe('damaged');
});

test.each([
  ['PNG', aScreenshot(8, 8)],
  ['JPEG', aJpeg()],
])('a %s that is cut short anywhere is damaged', (_, bytes) => {
  const results = Array.from(bytes, (_, length) => readPicture(bytes.subarray(0, length)));

  expect(new Set(results)).toEqual(new Set(['damaged']));
  expect(readPicture(bytes)).toMatchObject({ height: 8 });
});

test('a PNG with any byte changed is damaged', () => {
  const bytes = aScreenshot(8, 8);
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (position, change) => {
      expect(readPicture(bytes.map((byte, index) => (index === position ? byte ^ change : byte)))).toBe('damaged');
    }),
    { seed: 1 },
  );
});

test('a picture of too many pixels is turned down on its header alone', () => {
  const size = { width: 60_000, height: 60_000 };

  expect([aPng([0], size), aJpeg(size)].map(readPicture)).toEqual(Array(2).fill('larger than 50 megapixels'));
});

test.each([
  { width: 1, height: 30_001 },
  { width: 30_001, height: 1 },
])('a picture of $width by $height pixels is turned down on its header alone', (size) => {
  expect([aPng([0], size), aJpeg(size)].map(readPicture)).toEqual(Array(2).fill('longer than 30,000 pixels'));
});

test('a picture of 30,000 rows is shown', () => {
  expect(readPicture(aPng(Array(60_000).fill(0), { width: 1, height: 30_000 }))).toMatchObject({ height: 30_000 });
});

test('whatever follows the end of a PNG is left out', () => {
  const bytes = aPng([0, 1, 2]);

  expect(readPicture(Buffer.concat([bytes, Buffer.from('the uncropped rest')]))).toMatchObject({ bytes });
});

test('a photograph is set upright and loses its EXIF data', () => {
  const picture = readPicture(aJpeg({ orientation: 6 }));

  expect(picture).toMatchObject({ rotation: 90, mirrored: false, bytes: aJpeg() });
  expect(fitPicture(picture, 500, 500)).toEqual({ width: 6, height: 12 });
});

test('a picture shrinks to fit and keeps its shape', () => {
  const picture = readPicture(aJpeg({ width: 2000, height: 1000 }));

  expect(fitPicture(picture, 400, 500)).toEqual({ width: 400, height: 200 });
  expect(fitPicture(picture, 400, 100)).toEqual({ width: 200, height: 100 });
});
