import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import sharp from 'sharp';
import { fitPicture, readPicture } from '../../../../functions/render/pictures/picture.ts';
import { aScreenshot } from '../sample-report.ts';
import { aJpeg } from './sample-jpeg.ts';
import { aPng } from './sample-png.ts';

const pixelsOf = async (bytes) => [
  ...(await sharp((await readPicture(bytes)).bytes)
    .raw()
    .toBuffer()),
];

test.each([
  ['a PNG with too few rows', aPng([0, 1, 2], { height: 2 })],
  ['a PNG with an unknown filter', aPng([9, 1, 2])],
  ['a PNG with no width', aPng([0], { width: 0 })],
  ['half a PNG', aScreenshot(80, 80).subarray(0, 150)],
  ['half a JPEG', aJpeg().subarray(0, 90)],
  ['an empty file', Buffer.alloc(0)],
  ['a drawing in SVG', Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')],
])('%s is damaged', async (_, bytes) => {
  expect(await readPicture(bytes)).toBe('damaged');
});

test.each([
  ['PNG', aScreenshot(8, 8)],
  ['JPEG', aJpeg()],
])('a %s with any byte changed is shown or turned down, and never an error', async (_, bytes) => {
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (position, change) => {
      const picture = await readPicture(bytes.map((byte, index) => (index === position ? byte ^ change : byte)));
      expect(['damaged', 'huge', 'png', 'jpeg']).toContain(picture.type ?? picture);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  { width: 10_000, height: 5001 },
  { width: 1, height: 30_001 },
  { width: 30_001, height: 1 },
])('a picture of $width by $height pixels is turned down on its header alone', async (size) => {
  expect([await readPicture(aPng([0], size)), await readPicture(aJpeg(size))]).toEqual(['huge', 'huge']);
});

test('a large picture is scaled down, and a full-HD screenshot is not', async () => {
  expect(await readPicture(aPng(Array(60_000).fill(0), { width: 1, height: 30_000 }))).toMatchObject({ height: 2000 });
  expect(await readPicture(aScreenshot(1920, 10))).toMatchObject({ type: 'png', width: 1920 });
});

const PLTE = [255, 0, 0, 0, 0, 255];

test.each([
  ['RGBA', aPng([0, 255, 0, 0, 255, 0, 0, 255, 0], { colorType: 6 }), [255, 0, 0, 255, 255, 255]],
  [
    '16-bit grey and alpha',
    aPng([0, 0, 0, 255, 255, 0, 0, 0, 0], { colorType: 4, depth: 16 }),
    [0, 0, 0, 255, 255, 255],
  ],
  ['a 1-bit palette', aPng([0, 0x40], { colorType: 3, depth: 1, chunks: { PLTE } }), PLTE],
  [
    'a transparent palette',
    aPng([0, 0, 1], { colorType: 3, chunks: { PLTE, tRNS: [255, 0] } }),
    [255, 0, 0, 255, 255, 255],
  ],
  ['interlaced rows', aPng([0, 10, 0, 20], { interlace: 1 }), [10, 10, 10, 20, 20, 20]],
])('a PNG with %s shows as it would on white', async (_, bytes, pixels) => {
  expect(await pixelsOf(bytes)).toEqual(pixels);
});

test('whatever follows the end of a PNG is left out', async () => {
  const { bytes } = await readPicture(Buffer.concat([aPng([0, 1, 2]), Buffer.from('the uncropped rest')]));

  expect(bytes.includes('uncropped')).toBe(false);
});

test('a photograph is set upright and loses its EXIF data', async () => {
  const picture = await readPicture(aJpeg({ orientation: 6 }));

  expect(picture).toMatchObject({ type: 'jpeg', width: 8, height: 16 });
  expect(picture.bytes.includes('Exif')).toBe(false);
});

test('a picture shrinks to fit and keeps its shape', () => {
  const picture = { width: 2000, height: 1000 };

  expect(fitPicture(picture, { width: 400, height: 500 })).toEqual({ width: 400, height: 200 });
  expect(fitPicture(picture, { width: 400, height: 100 })).toEqual({ width: 200, height: 100 });
});
