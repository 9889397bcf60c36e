import Docxtemplater from 'docxtemplater';
import PizZip from 'pizzip';
import * as z from 'zod';
import { invalid, invalidFields } from '../../../shared/domain/failure.ts';
import { inDigits } from '../../../shared/domain/limits.ts';
import { type WordPackage, wordContentType } from '../docx/word-package.ts';
import { NAMESPACES } from '../docx/xml.ts';
import { faultsIn, type Part } from './placeholder-rules.ts';

const MAX_FAULTS = 20;
/** Far more than a layout needs. It bounds how deeply sections nest. */
const MAX_PLACEHOLDERS = 1000;

const STORY_KINDS = ['header', 'footer', 'footnotes', 'comments'];
const PROPERTY_TYPES = [
  'application/vnd.openxmlformats-package.core-properties+xml',
  'application/vnd.openxmlformats-officedocument.extended-properties+xml',
  'application/vnd.openxmlformats-officedocument.custom-properties+xml',
];

const explained = z.object({ properties: z.object({ explanation: z.string() }) });
const explainedAll = z.object({ properties: z.object({ errors: z.array(explained).min(1) }) });

export interface CompiledTemplate {
  library: Docxtemplater<PizZip>;
  /** The parsed content of each part that may hold placeholders. */
  parts: Map<string, Part[]>;
  /** All the text in which placeholders may stand. */
  text: string;
}

/** A name is only ever looked up by `lookUp`: nothing in a template is evaluated. */
export function compileTemplate(
  word: WordPackage,
  lookUp: (part: Part, scope: unknown[]) => unknown,
): CompiledTemplate {
  const text = checkedText(word);
  const parts = new Map<string, Part[]>();
  let current = '';
  const collector = {
    name: 'AssayCollector',
    set({ inspect }: { inspect?: { filePath?: string; postparsed?: Part[] } }) {
      current = inspect?.filePath ?? current;
      if (inspect?.postparsed) parts.set(current, inspect.postparsed);
    },
  };

  const archive = new PizZip();
  for (const [path, bytes] of word.toFiles()) archive.file(path, bytes);

  let library: Docxtemplater<PizZip>;
  try {
    library = new Docxtemplater(archive, {
      delimiters: { start: '{{', end: '}}' },
      syntax: { changeDelimiterPrefix: null, allowUnopenedTag: true },
      paragraphLoop: true,
      errorLogging: false,
      warnFn() {},
      modules: [collector],
      parser: () => ({ get: (_scope, { meta, scopeList }) => lookUp(meta.part, scopeList) }),
    });
  } catch (error) {
    throw refusal(explanationsOf(error));
  }
  const faults = faultsIn([...parts.values()].flat());
  if (faults.length > 0) throw refusal(faults);
  return { library, parts, text };
}

const refusal = (sentences: string[]) => invalidFields({ file: [...new Set(sentences)].slice(0, MAX_FAULTS) });

function explanationsOf(error: unknown): string[] {
  const errors = explainedAll.safeParse(error).data?.properties.errors;
  return (
    errors?.map(({ properties }) => `${properties.explanation}.`) ?? ['The file is damaged: its text cannot be read.']
  );
}

/** The library takes its input on trust, so damage and excess are looked for first. */
function checkedText(word: WordPackage): string {
  const { main } = word;
  if (word.contentTypeOf(main) !== wordContentType('document.main')) {
    throw invalid('file', 'The file must be a Word document without macros: save it as "Word Document (.docx)".');
  }
  const body = word.parse(main);
  if (body.tagName !== 'w:document' || body.namespaceURI !== NAMESPACES.word) {
    throw invalid('file', `The file is damaged: ${main} is not the text of a Word document.`);
  }
  const others = [...STORY_KINDS.map(wordContentType), ...PROPERTY_TYPES].flatMap((type) => word.pathsWith(type));
  const text = [body, ...others.map((path) => word.parse(path))].map((root) => root.textContent).join('');
  if (text.split('{{').length - 1 > MAX_PLACEHOLDERS) {
    throw invalid('file', `The file must not hold more than ${inDigits(MAX_PLACEHOLDERS)} placeholders.`);
  }
  return text;
}
