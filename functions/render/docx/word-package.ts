import { posix } from 'node:path';
import { type Element, XMLSerializer } from '@xmldom/xmldom';
import { invalid } from '../../../shared/domain/failure.ts';
import { inDigits } from '../../../shared/domain/limits.ts';
import type { Files } from './archive.ts';
import { parsePart, parseXml } from './parse-xml.ts';
import { element, NAMESPACES, packagePart, wordPart, type Xml } from './xml.ts';

const CONTENT_TYPES = '[Content_Types].xml';
const ROOT = '';

/** Parsed XML takes up to a hundred times its size. */
const MAX_XML_BYTES = 8_000_000;

export const wordContentType = (kind: string) =>
  `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml`;

/** The parts of a .docx file, with their content types and the relationships between them. */
export class WordPackage {
  private readonly files: Files;
  private readonly parsed = new Map<string, Element>();
  private parsedBytes = 0;
  private relationshipCount = 0;

  constructor(files: Files) {
    this.files = files;
  }

  static empty(): WordPackage {
    const word = new WordPackage(
      new Map([[CONTENT_TYPES, Buffer.from(packagePart('Types', NAMESPACES.contentTypes))]]),
    );
    const defaults = { rels: 'application/vnd.openxmlformats-package.relationships+xml', xml: 'application/xml' };
    for (const [Extension, ContentType] of Object.entries(defaults)) {
      insert(word.root(CONTENT_TYPES), element('Default', { Extension, ContentType }));
    }
    word.add(ROOT, 'officeDocument', 'word/document.xml', wordContentType('document.main'), wordPart('w:document'));
    return word;
  }

  /** The path of the part that holds the body. */
  get main(): string {
    const path = this.related(ROOT, 'officeDocument');
    if (path === undefined)
      throw invalid('file', 'The file is not a Word document: save it as "Word Document (.docx)".');
    return path;
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  contentTypeOf(path: string): string | undefined {
    const types = this.root(CONTENT_TYPES);
    const declared =
      childrenOf(types, 'Override').find((type) => type.getAttribute('PartName') === `/${path}`) ??
      childrenOf(types, 'Default').find((type) => `.${type.getAttribute('Extension')}` === posix.extname(path));
    return declared?.getAttribute('ContentType') ?? undefined;
  }

  pathsWith(contentType: string): string[] {
    const types = childrenOf(this.root(CONTENT_TYPES), 'Override').filter(
      (type) => type.getAttribute('ContentType') === contentType,
    );
    return types.map((type) => type.getAttribute('PartName')?.slice(1) ?? '').filter((path) => this.has(path));
  }

  /** A part's root element. Changes to it are kept. */
  root(path: string): Element {
    const root = this.parsed.get(path) ?? this.parse(path);
    this.parsed.set(path, root);
    return root;
  }

  /** A copy of a part's root element, for reading. */
  parse(path: string): Element {
    const bytes = this.files.get(path);
    if (bytes === undefined) throw invalid('file', `The file is not a Word document (.docx): it lacks ${path}.`);
    this.parsedBytes += bytes.length;
    if (this.parsedBytes > MAX_XML_BYTES) {
      throw invalid('file', `The file must not hold more than ${inDigits(MAX_XML_BYTES)} bytes of text and styles.`);
    }
    return parsePart(path, bytes);
  }

  /** The root of the document's styles, numbering or settings, which is added if the document has none. */
  companion(kind: 'styles' | 'numbering' | 'settings'): Element {
    const known = this.related(this.main, kind);
    if (known !== undefined) return this.root(known);
    const path = this.unusedPath(posix.join(posix.dirname(this.main), kind), 'xml');
    this.add(this.main, kind, path, wordContentType(kind), wordPart(`w:${kind}`));
    return this.root(path);
  }

  unusedPath(stem: string, extension: string): string {
    let path = `${stem}.${extension}`;
    for (let copy = 2; this.has(path); copy += 1) path = `${stem}-${copy}.${extension}`;
    return path;
  }

  write(path: string, content: Xml | Buffer): void {
    this.parsed.delete(path);
    this.files.set(path, typeof content === 'string' ? Buffer.from(content) : content);
  }

  /** Adds a part, and gives the id by which `owner` refers to it. */
  add(owner: string, kind: string, path: string, contentType: string, content: Xml | Buffer): string {
    this.write(path, content);
    insert(this.root(CONTENT_TYPES), element('Override', { PartName: `/${path}`, ContentType: contentType }));

    const relationships = relationshipsPath(owner);
    if (!this.has(relationships)) this.write(relationships, packagePart('Relationships', NAMESPACES.relationships));
    const Id = this.unusedId(relationships);
    const Target = posix.relative(posix.dirname(`/${owner}`), `/${path}`);
    insert(
      this.root(relationships),
      element('Relationship', { Id, Type: `${NAMESPACES.relationship}/${kind}`, Target }),
    );
    return Id;
  }

  toFiles(): Files {
    for (const [path, root] of this.parsed) {
      this.files.set(path, Buffer.from(new XMLSerializer().serializeToString(root.ownerDocument ?? root)));
    }
    return this.files;
  }

  private unusedId(relationships: string): string {
    this.relationshipCount += 1;
    const id = `assay${this.relationshipCount}`;
    return this.files.get(relationships)?.includes(`"${id}"`) ? this.unusedId(relationships) : id;
  }

  private related(owner: string, kind: string): string | undefined {
    const path = relationshipsPath(owner);
    if (!this.has(path)) return undefined;
    const type = `${NAMESPACES.relationship}/${kind}`;
    const found = childrenOf(this.root(path), 'Relationship').find((child) => child.getAttribute('Type') === type);
    return found && posix.resolve(posix.dirname(`/${owner}`), found.getAttribute('Target') ?? '').slice(1);
  }
}

const relationshipsPath = (owner: string) => posix.join(posix.dirname(owner), '_rels', `${posix.basename(owner)}.rels`);

export function childrenOf(parent: Element, localName: string): Element[] {
  return [...parent.children].filter((child) => child.localName === localName);
}

/** Puts markup in an element, ahead of the child `before` or else at the end. */
export function insert(parent: Element, xml: Xml, before?: Element): void {
  const wrapper = parseXml(element('wrapper', { xmlns: parent.namespaceURI ?? '', 'xmlns:w': NAMESPACES.word }, xml));
  for (const child of [...wrapper.children])
    parent.insertBefore(parent.ownerDocument?.importNode(child, true) ?? child, before ?? null);
}
