import type MarkdownIt from 'markdown-it';

/** Within one line. At most three backticks, which bounds the searches that find no end. */
const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`).*?(?<!`)\1(?!`)/g;

const BARE_PIPE = /(?<!\\)\|/g;

/** The parser has replaced every NUL before this is used, so none of them is the author's. */
const HIDDEN_PIPE = '\0';

const hidePipesInCode = (text: string) => text.replace(CODE_SPAN, (span) => span.replace(BARE_PIPE, HIDDEN_PIPE));

/** GitHub's tables end a cell at a `|` even between backticks, which would cut a payload such as `a || id` in three. */
export function keepPipesInCode({ core }: InstanceType<typeof MarkdownIt>): void {
  core.ruler.before('block', 'hide_pipes', (state) => {
    state.src = hidePipesInCode(state.src);
  });
  core.ruler.after('block', 'show_pipes', ({ tokens }) => {
    for (const token of tokens) {
      token.content = token.content.replaceAll(HIDDEN_PIPE, '|');
      token.info = token.info.replaceAll(HIDDEN_PIPE, '|');
    }
  });
}

function cellsIn(line: string): number {
  const inner = line.trimEnd().replace(/^[\s>]*\|?|\|$/g, '');
  return hidePipesInCode(inner).split(BARE_PIPE).length;
}

/** The parser cuts a row to the width of its table's header, and a payload with a `|` in it is easily wider. */
export function losesCells(lines: string[]): boolean {
  // The second line holds the dashes, one run for each column. The first may begin with a list's marker.
  const [, columns = 0, ...rows] = lines.map(cellsIn);
  return rows.some((cells) => cells > columns);
}
