import { decodeText } from '../text/decode.ts';
import { Results } from './draft/results.ts';
import { burp } from './formats/burp.ts';
import { nessus } from './formats/nessus.ts';
import { nessusCsv } from './formats/nessus-csv.ts';
import { nmap } from './formats/nmap.ts';
import { nuclei } from './formats/nuclei.ts';
import { openvasCsv, openvasXml } from './formats/openvas.ts';
import { qualysCsv, qualysXml } from './formats/qualys.ts';
import { qualysWas } from './formats/qualys-was.ts';
import { sarif } from './formats/sarif.ts';
import { semgrep } from './formats/semgrep.ts';
import { trivy } from './formats/trivy.ts';
import { zapJson, zapXml } from './formats/zap.ts';
import { emptyFile } from './refusals.ts';
import type { Scan } from './scan.ts';
import { readCsv } from './syntax/csv.ts';
import { readJson } from './syntax/json.ts';
import { peek } from './syntax/peek.ts';
import { unpack } from './syntax/unpack.ts';
import { readXml } from './syntax/xml.ts';

const XML_FORMATS = [nessus, burp, zapXml, nmap, openvasXml, qualysXml, qualysWas];
const JSON_FORMATS = [zapJson, nuclei, sarif, trivy, semgrep];
const CSV_FORMATS = [nessusCsv, openvasCsv, qualysCsv];

/** Enough to reach a CSV's header, below the summary that Qualys writes first. */
const HEAD_CHARACTERS = 512 * 1024;

/** One draft finding for each rule in a scanner's file. Errors of the byte source pass through unchanged. */
export async function readScan(bytes: AsyncIterable<Uint8Array>): Promise<Scan> {
  const results = new Results();
  const text = decodeText(unpack(bytes), (warning) => results.warn(warning));
  const { head, whole } = await peek(text, HEAD_CHARACTERS);
  try {
    const format = await readText(head.join(''), whole, results);
    return { format, ...(await results.finish()) };
  } finally {
    await whole.close();
  }
}

function readText(head: string, text: AsyncIterable<string>, results: Results) {
  const start = head.trimStart();
  if (start === '') throw emptyFile();
  if (start.startsWith('<')) return readXml(text, XML_FORMATS, results);
  if (/^(\{|\[\s*([{\]]|$))/.test(start)) return readJson(text, JSON_FORMATS, results);
  return readCsv(head, text, CSV_FORMATS, results);
}
