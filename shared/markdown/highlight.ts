import { refractor } from 'refractor';
import docker from 'refractor/docker';
import graphql from 'refractor/graphql';
import http from 'refractor/http';
import nginx from 'refractor/nginx';
import powershell from 'refractor/powershell';

export type Tone = 'keyword' | 'string' | 'literal' | 'name' | 'comment';

export interface CodePiece {
  text: string;
  tone?: Tone | undefined;
}

/** Some grammars take time by the square of the length. */
const MAX_COLORED_CHARACTERS = 10_000;

/** By the library's names for the parts of a program. */
const PARTS: [Tone, string[]][] = [
  ['keyword', ['keyword', 'tag', 'selector', 'atrule', 'method', 'deleted']],
  ['string', ['string', 'char', 'regex', 'attr-value', 'inserted']],
  ['literal', ['number', 'boolean', 'constant', 'symbol', 'variable', 'property', 'attr-name', 'header-name']],
  ['name', ['function', 'class-name', 'builtin']],
  ['comment', ['comment', 'prolog', 'doctype']],
];

const TONES = new Map(PARTS.flatMap(([tone, parts]) => parts.map((part) => [part, tone])));

for (const grammar of [docker, graphql, http, nginx, powershell]) refractor.register(grammar);

const LANGUAGES = new Set(refractor.listLanguages());

type Node = ReturnType<typeof refractor.highlight>['children'][number];

function piecesOf(node: Node, outer?: Tone): CodePiece[] {
  if (node.type === 'text') return [{ text: node.value, tone: outer }];
  if (node.type !== 'element') return [];
  const tones = [node.properties.className].flat().map((part) => TONES.get(String(part)));
  return node.children.flatMap((child) => piecesOf(child, tones.find(Boolean) ?? outer));
}

/** The pieces join up to `code`. It stays in one piece if it is very long, or its language is unknown. */
export function highlight(code: string, language: string): CodePiece[] {
  const name = language.toLowerCase();
  if (code.length > MAX_COLORED_CHARACTERS || !LANGUAGES.has(name)) return [{ text: code }];
  return refractor.highlight(code, name).children.flatMap((node) => piecesOf(node));
}
