/** A part of a text, by its UTF-16 offsets. */
export interface Range {
  start: number;
  end: number;
}

/** What takes the place of that part. */
export interface Edit extends Range {
  text: string;
}

/** The edits are in the order of the text, and do not overlap. */
export function edited(text: string, edits: Edit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join('') + text.slice(edits.at(-1)?.end ?? 0);
}
