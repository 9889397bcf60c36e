import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGzip } from 'node:zlib';
import { CODE_SCANS } from './code.ts';
import { NETWORK_SCANS } from './network.ts';
import { WEB_SCANS } from './web.ts';

const MB = 1024 * 1024;

export const LARGE_SCANS = { ...NETWORK_SCANS, ...WEB_SCANS, ...CODE_SCANS };

function* contentOf({ open, piece, close }: typeof LARGE_SCANS.nessus, megabytes: number) {
  yield open;
  for (let index = 0, size = open.length + close.length; size < megabytes * MB; ) {
    let block = '';
    while (block.length < MB / 8) block += piece(index++);
    size += Buffer.byteLength(block);
    yield block;
  }
  yield close;
}

export const gzipped = (scan, megabytes) =>
  buffer(Readable.from(contentOf(scan, megabytes)).pipe(createGzip({ level: 3 })));
