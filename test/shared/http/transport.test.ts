import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { streamed } from '../../../shared/http/transport.ts';

const ROW = `"${'x'.repeat(999_996)}"\r\n`;

async function sendCsv(rows, { encoding = 'identity', remainingMs = 60_000 } = {}) {
  const ends = [];
  const { body } = await streamed(
    { id: 'request', headers: { 'accept-encoding': encoding } },
    { status: 200, headers: { 'Content-Type': 'text/csv; charset=utf-8' }, body: rows },
    { remainingMs: () => remainingMs, onEnd: async (broken) => void ends.push(broken?.cause) },
  );
  return { body, ends };
}

test('an answer that would pass 200 MB is broken off before Lambda cuts it, and says so', async () => {
  const { body, ends } = await sendCsv(Array(201).fill(ROW));
  let [bytes, last] = [0, ''];
  for await (const chunk of body) [bytes, last] = [bytes + chunk.length, chunk];
  expect(bytes).toBeLessThan(200_000_000);
  expect(String(last)).toMatch(/"This file is not complete[^"]*$/);
  expect(ends).toMatchObject([{ code: 'size' }]);
});

test('an answer that would outlast its function ends inside an open quote, compressed too', async () => {
  const { body, ends } = await sendCsv([ROW, ROW], { encoding: 'gzip', remainingMs: 500 });
  const text = gunzipSync(await buffer(body));
  expect(() => parse(text)).toThrow('Quote Not Closed');
  expect(ends).toMatchObject([{ code: 'time' }]);
});
