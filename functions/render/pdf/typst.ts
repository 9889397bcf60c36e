import { join } from 'node:path';
import type { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { FONTS_FOLDER, TYPST_FOLDER } from '../assets.ts';
import { loadTypst } from '../native-packages.ts';

let compiler: NodeCompiler | undefined;

export interface Task {
  /** A program in the `typst` folder. It reads its data from `data.json`, and evaluates none of it. */
  program: 'report.typ' | 'part.typ';
  data: object;
  files: Map<string, Buffer>;
  /** Whether the PDF is to have the structure that screen readers use. */
  tagged: boolean;
}

/**
 * Gives the PDF, and the values of the metadata that the program has labelled `<outcome>`.
 * Typst sees no files but the task's and the programs, and keeps nothing of the report afterwards.
 */
export function typeset({ program, data, files, tagged }: Task): { pdf: Buffer; outcome: unknown } {
  compiler ??= loadTypst().NodeCompiler.create({ workspace: TYPST_FOLDER, fontArgs: [{ fontPaths: [FONTS_FOLDER] }] });
  try {
    compiler.mapShadow(join(TYPST_FOLDER, 'data.json'), Buffer.from(JSON.stringify(data)));
    for (const [name, bytes] of files) compiler.mapShadow(join(TYPST_FOLDER, name), bytes);
    // A compiled document is never held here: only the garbage collector could free it, and that does not see its size.
    const main = { mainFilePath: join(TYPST_FOLDER, program), resetRead: true };
    const pdf = compiler.pdf(main, { pdfTags: tagged });
    const outcome = program === 'part.typ' && compiler.query(main, { selector: '<outcome>', field: 'value' });
    return { pdf, outcome };
  } finally {
    compiler.resetShadow();
    compiler.evictCache(0);
  }
}
