import { escapeText } from 'entities';
import type { Fields } from '../syntax/fields.ts';

/** What an XML element holds, as HTML. `htmlOf` writes each element within it. */
export const innerHtmlOf = (element: Fields, htmlOf: (child: Fields) => string): string =>
  element
    .parts()
    .map((part) => (typeof part === 'string' ? escapeText(part) : htmlOf(part)))
    .join('');

export const linkTo = (url: string, html: string): string =>
  `<a href="${escapeText(url).replaceAll('"', '%22')}">${html.trim() || escapeText(url)}</a>`;
