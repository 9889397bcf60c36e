import { inDigits } from '../../../shared/domain/limits.ts';
import { type Cell, type Chart, isShortRow, isShortTable, type Table } from '../model/blocks.ts';
import { columnWidths } from '../model/fitted-table.ts';
import { COLORS } from '../theme.ts';
import { paragraphXml, runsXml, runXml, type Target } from './paragraphs.ts';
import { border, element, measure, properties, shading, spacing, twips, valued, type Xml } from './xml.ts';

const GAPS = properties(
  'w:tcBorders',
  ...['top', 'left', 'bottom', 'right'].map((side) => border(side, COLORS.white, 2)),
);
const CHART = { labels: 0.2, counts: 0.11, shortestBar: 0.01 };

const keep = (wanted: boolean | undefined) => (wanted ? '<w:keepNext/>' : '');

/** Sets a table off from what follows, and keeps Word from joining it to another. */
function gap(points: number, keepWithNext?: boolean): Xml {
  const height = spacing(0, 0, { 'w:line': twips(points), 'w:lineRule': 'exact' });
  return element('w:p', {}, properties('w:pPr', keep(keepWithNext), height));
}

/** Fixed columns make Word wrap a long address, where it would otherwise widen the table past the page. */
function frame(style: Xml, widths: number[], rows: Xml[], { width, indent }: Target, hasHeader = false): Xml {
  const settings = properties(
    'w:tblPr',
    style,
    measure('w:tblW', width - indent),
    measure('w:tblInd', indent),
    element('w:tblLayout', { 'w:type': 'fixed' }),
    element('w:tblLook', {
      'w:val': hasHeader ? '0620' : '0600',
      'w:firstRow': Number(hasHeader),
      'w:noHBand': 1,
      'w:noVBand': 1,
    }),
  );
  const grid = properties('w:tblGrid', ...widths.map((points) => element('w:gridCol', { 'w:w': twips(points) })));
  return `<w:tbl>${settings}${grid}${rows.join('')}</w:tbl>`;
}

export function tableXml(table: Table, target: Target): Xml {
  const { columns, header, rows, keepWithNext, tiled } = table;
  const { styles } = target;
  const widths = columnWidths(table, target.width - target.indent);
  const cellWidths = widths.map((width) => measure('w:tcW', width));
  const alignments = columns.map(({ align }) => valued('w:jc', align));
  const keptRows = isShortTable(table) ? rows.length - 1 : 0;

  function rowXml(cells: Cell[], isHeader: boolean, isKept: boolean): Xml {
    const style = styles.idOf(isHeader ? styles.standard.tableHeading : styles.standard.tableText);
    const isShort = isShortRow(cells);
    const content = cells.map(({ spans, fill }, index) => {
      const look = tiled
        ? [GAPS, shading(fill ?? COLORS.white), valued('w:vAlign', 'center')]
        : [fill ? shading(fill) : ''];
      const text = paragraphXml(style, [keep(isKept), alignments[index] ?? ''], runsXml(spans, styles));
      return `<w:tc>${properties('w:tcPr', cellWidths[index] ?? '', ...look)}${text}</w:tc>`;
    });
    const settings = properties('w:trPr', isShort ? '<w:cantSplit/>' : '', isHeader && isShort ? '<w:tblHeader/>' : '');
    return `<w:tr>${settings}${content.join('')}</w:tr>`;
  }

  const style = valued('w:tblStyle', styles.idOf(styles.standard.table));
  const top = header.length > 0 ? [rowXml(header, true, true)] : [];
  const body = rows.map((row, index) => rowXml(row, false, keepWithNext || index < keptRows));
  return frame(style, widths, [...top, ...body], target, top.length > 0) + gap(8, keepWithNext);
}

/** A table whose bars are shaded cells: every word processor draws it, and it takes the template's font. */
export function chartXml({ bars }: Chart, target: Target): Xml {
  const most = Math.max(1, ...bars.map(({ count }) => count));
  const endOf = (count: number) => {
    const length = count === 0 ? 0 : Math.max(CHART.shortestBar, Math.round((100 * count) / most) / 100);
    return CHART.labels + length * (1 - CHART.labels - CHART.counts);
  };
  const edges = [...new Set([0, CHART.labels, ...bars.map(({ count }) => endOf(count)), 1])].sort((a, b) => a - b);
  const width = target.width - target.indent;
  const style = target.styles.idOf(target.styles.standard.tableText);

  function cellXml(from: number, to: number, content: Xml, fill?: string): Xml {
    if (from === to) return '';
    const span = valued('w:gridSpan', edges.indexOf(to) - edges.indexOf(from));
    const margins = properties('w:tcMar', measure('w:left', fill || from === 0 ? 0 : 5), measure('w:right', 0));
    const settings = properties(
      'w:tcPr',
      measure('w:tcW', (to - from) * width),
      span,
      fill ? shading(fill) : '',
      margins,
    );
    return element('w:tc', {}, settings, paragraphXml(style, [keep(true), spacing(1.5, 1.5)], content));
  }

  const between = element(
    'w:tr',
    {},
    element(
      'w:tc',
      {},
      properties('w:tcPr', measure('w:tcW', width), valued('w:gridSpan', edges.length - 1)),
      gap(6, true),
    ),
  );
  const rows = bars.map(({ label, count, color }) => {
    const end = endOf(count);
    const cells = [cellXml(0, CHART.labels, runXml(label)), cellXml(CHART.labels, end, '', color)];
    return between + element('w:tr', {}, ...cells, cellXml(end, 1, runXml(inDigits(count), '<w:b/>')));
  });
  const widths = edges.slice(1).map((edge, index) => (edge - (edges[index] ?? 0)) * width);
  return frame('', widths, rows, target) + gap(18);
}
