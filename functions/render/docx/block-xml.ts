import type { Block, Figure, List, Span } from '../model/blocks.ts';
import { COLORS, figureRoom, listIndent, PADDING, QUOTE_INDENT } from '../theme.ts';
import { drawingXml } from './drawing-xml.ts';
import { paragraphXml, runsXml, runXml, type Target } from './paragraphs.ts';
import { chartXml, tableXml } from './table-xml.ts';
import { border, element, properties, shading, twips, valued, type Xml } from './xml.ts';

const AT_TOP_OF_PAGE = '<w:pageBreakBefore/><w:spacing w:before="0"/>';

export function blocksXml(blocks: Block[], target: Target): Xml {
  return blocks.map((block) => blockXml(block, target)).join('');
}

function blockXml(block: Block, target: Target): Xml {
  const { styles, textStyle } = target;
  const indent = target.indent === 0 ? '' : element('w:ind', { 'w:left': twips(target.indent) });
  switch (block.kind) {
    case 'heading': {
      const settings = [block.startsPage ? AT_TOP_OF_PAGE : '', indent];
      return paragraphXml(
        styles.idOf(styles.standard[`heading${block.level}`]),
        settings,
        runsXml(block.spans, styles),
      );
    }
    case 'paragraph':
      return paragraphXml(textStyle, [block.keepWithNext ? '<w:keepNext/>' : '', indent], runsXml(block.spans, styles));
    case 'list':
      return listXml(block, target);
    case 'quote':
      return blocksXml(block.blocks, {
        ...target,
        textStyle: styles.idOf(styles.standard.quote),
        indent: target.indent + QUOTE_INDENT,
      });
    case 'code':
      return codeXml(block.spans, target);
    case 'table':
      return tableXml(block, target);
    case 'chart':
      return chartXml(block, target);
    case 'figure':
      return figureXml(block, target);
    case 'rule':
      return paragraphXml(textStyle, [properties('w:pBdr', border('bottom', COLORS.rule, 0.5)), indent]);
  }
}

function figureXml({ shown, caption }: Figure, target: Target): Xml {
  const { styles, width, height, indent } = target;
  const inset = indent === 0 ? '' : element('w:ind', { 'w:left': twips(indent) });
  const style = styles.idOf(styles.standard.figure);
  const room = figureRoom(width - indent, height);
  const figure =
    typeof shown === 'string'
      ? paragraphXml(style, [shading(COLORS.shade), inset], runXml(`\n${shown}\n`))
      : paragraphXml(style, [inset], drawingXml(shown, { room, description: caption, outlined: true }, target));
  return figure + paragraphXml(styles.idOf(styles.standard.caption), [inset], runXml(caption));
}

function codeXml(spans: Span[], { styles, indent }: Target): Xml {
  const inset = element('w:ind', {
    'w:left': twips(indent + PADDING),
    'w:right': twips(PADDING),
    'w:firstLine': 0,
  });
  return paragraphXml(styles.idOf(styles.standard.code), [inset], runsXml(spans, styles));
}

function listXml({ start, items }: List, target: Target): Xml {
  const { styles, numbering, listDepth } = target;
  const hanging = listIndent(start, items.length);
  const inner = {
    ...target,
    textStyle: styles.idOf(styles.standard.list),
    indent: target.indent + hanging,
    listDepth: listDepth + 1,
  };
  const settings = [
    properties('w:numPr', valued('w:ilvl', listDepth), valued('w:numId', numbering.idFor(start, listDepth))),
    element('w:ind', { 'w:left': twips(inner.indent), 'w:hanging': twips(hanging) }),
  ];
  const itemsXml = items.map((blocks) => {
    const [first, ...rest] = blocks;
    if (first?.kind !== 'paragraph') return paragraphXml(inner.textStyle, settings) + blocksXml(blocks, inner);
    const keep = first.keepWithNext ? ['<w:keepNext/>'] : [];
    return paragraphXml(inner.textStyle, [...keep, ...settings], runsXml(first.spans, styles)) + blocksXml(rest, inner);
  });
  return itemsXml.join('');
}
