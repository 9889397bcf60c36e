import { call } from './call.ts';
import type { Input, Progress, RouteName } from './types.ts';

export interface Upload {
  file: File;
  /** Told the share of the bytes that has gone, from 0 to 1. */
  onProgress(share: number): void;
}

export function upload<Name extends RouteName>(name: Name, input: Omit<Input<Name>, 'onProgress'> & Upload) {
  const onProgress = ({ share = 1 }: Progress) => input.onProgress(share);
  return call(name, { ...input, onProgress } as Input<Name>);
}
