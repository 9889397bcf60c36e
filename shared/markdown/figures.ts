import type { Token } from 'markdown-it';

/** The id of the evidence that `![caption](evidence:7)` places. Any other picture is shown as typed. */
export function placedIdOf(token: Token): number | undefined {
  if (token.type !== 'image') return undefined;
  const [, id] = /^evidence:(\d+)$/.exec(String(token.attrGet('src'))) ?? [];
  return id === undefined ? undefined : Number(id);
}

/** What stands between a picture's square brackets, without its formatting. */
export function placedCaptionOf({ children }: Token): string {
  return (children ?? []).map((child) => (child.tag === 'br' ? ' ' : child.content)).join('');
}

/**
 * `3.2` or `WEB-01.2` for a finding's second figure, and `2` for the narrative's. Figures are counted in reading order
 * within their finding, so a text can name one by its number, whatever else a report holds.
 */
export function figureNumber(position: number, finding?: { number: number; reference: string | null }): string {
  return finding ? `${finding.reference || finding.number}.${position}` : String(position);
}
