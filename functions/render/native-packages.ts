import { createRequire } from 'node:module';

// These hold machine code, so they are not bundled. `require` finds them by NODE_PATH, which on Lambda names the layer.
const load = createRequire(import.meta.url);

export const loadSharp = (): typeof import('sharp').default => load('sharp');

export const loadTypst = (): typeof import('@myriaddreamin/typst-ts-node-compiler') =>
  load('@myriaddreamin/typst-ts-node-compiler');
