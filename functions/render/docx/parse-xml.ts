import { DOMParser, type Element, onErrorStopParsing } from '@xmldom/xmldom';
import { SaxesParser } from 'saxes';
import { Failure, invalid } from '../../../shared/domain/failure.ts';
import type { Xml } from './xml.ts';

/** Building and walking a tree costs the square of its depth. */
const MAX_DEPTH = 200;

export function parseXml(xml: Xml): Element {
  const { documentElement, doctype } = new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, 'text/xml');
  if (documentElement === null || doctype !== null) throw new Error('Word takes one root element and no DOCTYPE.');
  return documentElement;
}

/** Counts without building a tree, and stops at the first element that lies too deep. */
function checkDepth(path: string, xml: Xml): void {
  const parser = new SaxesParser({ position: false });
  let depth = 0;
  parser.on('opentag', () => {
    depth += 1;
    if (depth > MAX_DEPTH) throw invalid('file', `The XML in ${path} must not nest more than ${MAX_DEPTH} deep.`);
  });
  parser.on('closetag', () => {
    depth -= 1;
  });
  parser.write(xml);
}

/** A part of a file that a user has sent. */
export function parsePart(path: string, bytes: Buffer): Element {
  try {
    const xml = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    checkDepth(path, xml);
    return parseXml(xml);
  } catch (error) {
    throw error instanceof Failure ? error : invalid('file', `The file is damaged: ${path} is not well-formed XML.`);
  }
}
