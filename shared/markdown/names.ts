import type { Token } from 'markdown-it';

/** What `{{client.name}}`, `{{project.name}}` and `{{firm.name}}` stand for. */
export interface NameValues {
  client: string | null;
  project: string | null;
  firm: string | null;
}

/** It has a dot, so a payload such as `{{7*7}}` or `{{config}}` is none. */
const PLACEHOLDER = /\{\{ ?([a-z]\w{0,60}(?:\.\w{1,60}){1,5}) ?\}\}/gi;

const OWNERS = new Map<string, keyof NameValues>([
  ['client.name', 'client'],
  ['project.name', 'project'],
  ['firm.name', 'firm'],
]);

export const ownerOf = (placeholder: string): keyof NameValues | undefined => OWNERS.get(placeholder);

export const placeholdersIn = (text: string): string[] => [...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name);

/** For plain text, such as a title. A placeholder that is unknown or has no value stays as it was typed. */
export function fillNames(text: string, names: NameValues): string {
  return text.replace(PLACEHOLDER, (typed, placeholder) => {
    const owner = ownerOf(placeholder);
    return (owner && names[owner]) ?? typed;
  });
}

/** For Markdown, once it is parsed: code stays as it is, and no name is ever taken for formatting. */
export function fillNamesIn(tokens: Token[], names: NameValues): void {
  for (const token of tokens) {
    if (token.type === 'text') token.content = fillNames(token.content, names);
    fillNamesIn(token.children ?? [], names);
  }
}
