import { legibleOn } from '../../shared/domain/contrast.ts';

/** Text in the accent stands on tints of itself. These are the darkest and the lightest that a tint can be. */
const WORST_GROUND = { light: '#dbdbdb', dark: '#383c3b' };

/** The firm's colour as each theme shows it: darker or lighter, if text in it could not be read otherwise. */
export const themed = (accent: string): string =>
  `light-dark(${legibleOn(accent, WORST_GROUND.light)}, ${legibleOn(accent, WORST_GROUND.dark)})`;
