import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import type { renderReport } from '../../functions/render/render-report.ts';
import { REPORT_LIMITS, type ReportFinding, type ReportSource } from '../../functions/render/report-source.ts';
import { bundleEntry } from '../../lib/bundle.ts';
import { hostNodePath } from '../../lib/native-packages.ts';
import { LEVELS } from '../../shared/domain/levels.ts';
import { jsonBytes } from '../../shared/domain/text.ts';
import { aFile, aFinding, aScreenshot, aSource } from '../functions/render/sample-report.ts';

// Each report is made once, from the bundle, in a new process: the times include loading the libraries.

const SCREEN = { width: 1920, height: 1080 };
const SCREENSHOTS = 310;

const CASES = {
  '50 findings, 50 screenshots': () => aSource(withScreenshots(findings(50, 2000), 50)),
  '1,000 findings of 2 KB': () => aSource(findings(1000, 2000)),
  'the largest report': largestReport,
  'a million lines': () => aSource(Array(2).fill({ http_excerpts: 'a\n'.repeat(480_000) })),
};
type CaseName = keyof typeof CASES;

const hash = (seed: string) => createHash('sha256').update(seed).digest();

/** Words that hardly repeat, so that no cache or compression flatters the result. */
function words(seed: string, bytes: number): string {
  let text = '';
  while (text.length < bytes) {
    const letters = [...hash(`${seed} ${text.length}`)].map((byte) => 'etaoinshrdlucmfwypvb    '[byte % 24]);
    text += letters.join('').replace(/ +/g, ' ').trimStart();
  }
  return text.slice(0, bytes).trim();
}

function findings(count: number, textBytes: number): Partial<ReportFinding>[] {
  return Array.from({ length: count }, (_, index) => {
    const text = (field: string, share: number) => words(`${field} ${index}`, Math.round(share * textBytes));
    return {
      title: words(`title ${index}`, 40),
      impact: LEVELS[index % LEVELS.length] ?? 'low',
      cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N',
      cvss_score: 7.5,
      affected_hosts: [{ endpoint: `host${index}.example.com`, port: 443, protocol: 'tcp', description: null }],
      description: `${text('what', 0.25)} **${text('stress', 0.02)}**\n\n${text('more', 0.18)}`,
      poc: `1. ${text('first', 0.07)}\n2. ${text('second', 0.07)}`,
      http_excerpts: `GET /${index} HTTP/1.1\r\nHost: example.com\r\n\r\n${text('body', 0.15)}`,
      risks: text('why', 0.1),
      remediation: `- ${text('fix', 0.08)}\n- ${text('check', 0.08)}`,
    };
  });
}

/** At all three limits at once, with full-HD screenshots that have an alpha channel, the slowest common kind. */
function largestReport(): ReportSource {
  const overhead = jsonBytes(aFinding(findings(1, 0)[0]));
  const all = findings(REPORT_LIMITS.findings, REPORT_LIMITS.textBytes / REPORT_LIMITS.findings - overhead);
  return aSource(withScreenshots(all, SCREENSHOTS));
}

function withScreenshots(all: Partial<ReportFinding>[], count: number): Partial<ReportFinding>[] {
  const screenshot = noisyScreenshot(REPORT_LIMITS.imageBytes / SCREENSHOTS);
  return all.map((finding, index) => {
    return index < count ? { ...finding, evidence: [aFile(screenshot(index))] } : finding;
  });
}

/** Each differs in a pixel, since Typst would store equal ones once. */
function noisyScreenshot(bytes: number): (index: number) => Buffer {
  const plain = aScreenshot(SCREEN.width, SCREEN.height);
  const image = PNG.sync.read(plain);
  for (let at = 0; at < bytes - plain.length - 4 * 4 * SCREEN.width; at += 32) hash(`noise ${at}`).copy(image.data, at);
  return (index) => {
    image.data.writeUInt16BE(index, image.data.length - 4);
    return PNG.sync.write(image, { filterType: 2 });
  };
}

async function measure(bundle: string, name: CaseName, format: 'docx' | 'pdf'): Promise<void> {
  const source = CASES[name]();
  const [start, startCpu] = [performance.now(), process.cpuUsage()];
  const loaded: { renderReport: typeof renderReport } = await import(pathToFileURL(join(bundle, 'index.mjs')).href);
  const report = await loaded.renderReport(source, { format });
  const { user, system } = process.cpuUsage(startCpu);
  const result = {
    report: name,
    format,
    seconds: Math.round((performance.now() - start) / 100) / 10,
    'CPU seconds': Math.round((user + system) / 100_000) / 10,
    'peak MB': Math.round(process.resourceUsage().maxRSS / 1024),
    'file MB': Math.round(report.length / 100_000) / 10,
  };
  console.log(JSON.stringify(result));
}

const [bundle, name, format] = process.argv.slice(2);
if (bundle !== undefined) {
  await measure(bundle, name as CaseName, format as 'docx' | 'pdf');
} else {
  const { directory } = await bundleEntry('functions/render/render-report.ts');
  const self = [...process.execArgv, fileURLToPath(import.meta.url), directory];
  const runs = Object.keys(CASES).flatMap((report) => ['docx', 'pdf'].map((kind) => [...self, report, kind]));
  const env = { ...process.env, NODE_PATH: hostNodePath() };
  console.table(runs.map((run) => JSON.parse(execFileSync(process.execPath, run, { encoding: 'utf8', env }))));
}
