import { expect, test } from '@jest/globals';
import { getContrast } from 'color2k';
import fc from 'fast-check';
import { legibleOn } from '../../../shared/domain/contrast.ts';

const color = fc.integer({ min: 0, max: 0xffffff }).map((value) => `#${value.toString(16).padStart(6, '0')}`);

test('any colour is made legible on any background, and one that is legible already stays', () => {
  const property = fc.property(color, color, (accent, background) => {
    const shown = legibleOn(accent, background);
    expect(shown).toMatch(/^#[\da-f]{6}$/);
    expect(getContrast(shown, background)).toBeGreaterThanOrEqual(4.5);
    if (getContrast(accent, background) >= 4.5) expect(shown).toBe(accent);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a pale colour keeps its hue', () => {
  expect(legibleOn('#ffff00', '#ffffff')).toBe('#7a7a00');
});
