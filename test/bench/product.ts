import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PACKAGE_ROOT } from '../../lib/bundle.ts';
import { storageEnvironment } from '../../lib/local/environment.ts';
import { findingsFile } from './sample-findings.ts';

export type Product = Awaited<ReturnType<typeof startProduct>>;

/** `assay serve` in a process of its own, as a user runs it, with its table in memory. */
export async function startProduct(root = PACKAGE_ROOT, moreFlags: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), 'assay-bench-'));
  const flags = ['serve', '--port', '0', '--data', folder, '--memory', '--json', ...moreFlags];
  const child = spawn(process.execPath, [join(root, 'bin/assay.js'), ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  const { base_url, admin_key } = JSON.parse(line);
  const agent = new Agent({ keepAlive: true });

  /** Over `node:http`, which costs the two shared cores less than `fetch` does. `onChunk` takes the body in its place. */
  async function send(
    method: string,
    path: string,
    body?: Buffer | object,
    options: { type?: string; onChunk?(chunk: Buffer): void } = {},
  ) {
    const headers = { authorization: `Bearer ${admin_key}`, 'content-type': options.type ?? 'application/json' };
    const sent = request(`${base_url}${path.startsWith('/api') ? '' : '/api/v1'}${path}`, { method, headers, agent });
    sent.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    const [response] = await once(sent, 'response');
    const chunks: Buffer[] = [];
    await once(response.on('data', options.onChunk ?? ((chunk) => chunks.push(chunk))), 'end');

    if (response.statusCode === 303) return send('GET', response.headers.location);
    const text = Buffer.concat(chunks).toString();
    if (response.statusCode >= 300) throw new Error(`${method} ${path} gave ${response.statusCode}: ${text}`);
    return options.onChunk ? undefined : JSON.parse(text);
  }

  function importFile(project: { uuid: string }, file: Buffer) {
    const head = '--bench\r\nContent-Disposition: form-data; name="file"; filename="findings.csv"\r\n\r\n';
    const body = Buffer.concat([Buffer.from(head), file, Buffer.from('\r\n--bench--\r\n')]);
    return send('POST', `/projects/${project.uuid}/findings/import-csv`, body, {
      type: 'multipart/form-data; boundary=bench',
    });
  }

  async function projectOf(size: number, fields = {}) {
    const { data } = await send('POST', '/projects', { name: `Project of ${size}`, ...fields });
    const uuids: string[] = [];
    while (uuids.length < size) {
      const result = await importFile(data, findingsFile(Math.min(5000, size - uuids.length)));
      uuids.push(...result.data.imported_findings.map(({ uuid }) => uuid));
    }
    return { ...data, uuids };
  }

  const storage = JSON.parse(readFileSync(join(folder, 'instance.json'), 'utf8'));
  if (root === PACKAGE_ROOT) Object.assign(process.env, storageEnvironment(storage));

  return {
    storage,
    send,
    importFile,
    projectOf,
    /** Of the gateway and all functions together. Linux only. */
    memoryMb: () => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / 1024,
    async stop() {
      agent.destroy();
      child.kill('SIGTERM');
      await once(child, 'exit');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
