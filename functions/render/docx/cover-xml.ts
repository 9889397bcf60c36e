import type { Fact } from '../model/facts.ts';
import type { Report } from '../model/report.ts';
import { COLORS, LOGO_ROOM, MARGINS, RISK_COLORS, SIZES, titleSize } from '../theme.ts';
import { drawingXml } from './drawing-xml.ts';
import { paragraphXml, runXml, type Target } from './paragraphs.ts';
import { lettering, paragraphStyle } from './style-definitions.ts';
import { border, element, measure, properties, shading, spacing, twips, valued, type Xml } from './xml.ts';

const MASTHEAD_HEIGHT = 130;
const BAND_SHARE = 0.42;
const LABEL_WIDTH = 120;

const plain = (settings: Xml[], ...runs: Xml[]) => element('w:p', {}, properties('w:pPr', ...settings), ...runs);

const cellXml = (width: number, settings: Xml[], ...content: Xml[]) =>
  element('w:tc', {}, properties('w:tcPr', measure('w:tcW', width), ...settings), ...content);

const rowXml = (height: number, ...cells: Xml[]) =>
  element('w:tr', {}, properties('w:trPr', valued('w:trHeight', twips(height))), ...cells);

function tableXml(widths: number[], { inset, rule }: { inset: number; rule: Xml }, rows: Xml[]): Xml {
  const total = widths.reduce((sum, width) => sum + width, 0);
  const settings = properties(
    'w:tblPr',
    measure('w:tblW', total),
    valued('w:jc', 'center'),
    properties('w:tblBorders', rule),
    element('w:tblLayout', { 'w:type': 'fixed' }),
    properties('w:tblCellMar', measure('w:left', inset), measure('w:right', inset)),
  );
  const grid = properties('w:tblGrid', ...widths.map((width) => element('w:gridCol', { 'w:w': twips(width) })));
  return element('w:tbl', {}, settings, grid, ...rows);
}

/** The logo and the firm's name, side by side. */
function mastheadXml({ logo, about, theme }: Report, height: number, rule: Xml, target: Target): Xml {
  const middle = [valued('w:vAlign', 'center')];
  const name = runXml(about.firm, '<w:b/>', lettering(13, theme.brand));
  const { width } = theme.text;
  if (!logo) return tableXml([width], { inset: 0, rule }, [rowXml(height, cellXml(width, middle, plain([], name)))]);

  const picture = drawingXml(logo, { room: LOGO_ROOM, description: 'Logo', outlined: false }, target);
  const [left, right] = [LOGO_ROOM.width, width - LOGO_ROOM.width];
  const cells = [
    cellXml(left, middle, plain([], picture)),
    cellXml(right, middle, plain([valued('w:jc', 'right')], name)),
  ];
  return tableXml([left, right], { inset: 0, rule }, [rowXml(height, ...cells)]);
}

/** Keeps Word from joining two tables. */
const gap = (points: number) => plain([spacing(0, 0, { 'w:line': twips(points), 'w:lineRule': 'exact' })]);

export function letterheadXml(report: Report, target: Target): Xml {
  return mastheadXml(report, LOGO_ROOM.height + 16, border('bottom', report.theme.trim, 1.5), target) + gap(18);
}

/** A table of one cell, as wide as the paper. */
function bandXml({ kind, about, theme, words }: Report, { styles }: Target): Xml {
  const lines = spacing(6, 44, { 'w:line': 220, 'w:lineRule': 'auto' });
  const title = paragraphStyle('Title', [lines], ['<w:b/>', lettering(titleSize(about.title), COLORS.white)]);
  const subtitle = paragraphStyle('Subtitle', [], [lettering(14, theme.tint)]);
  const { width, height } = theme.paper;
  const cell = cellXml(
    width,
    [shading(theme.brand), valued('w:vAlign', 'bottom')],
    paragraphXml(styles.idOf(subtitle), [], runXml(words.kinds[kind])),
    paragraphXml(styles.idOf(title), [], runXml(about.title)),
  );
  const frame = { inset: MARGINS.side, rule: border('bottom', theme.trim, 6) };
  return tableXml([width], frame, [rowXml(BAND_SHARE * height, cell)]);
}

function factsXml(facts: Fact[], { theme }: Report, { styles }: Target): Xml {
  const style = styles.idOf(paragraphStyle('Cover Detail', [], [lettering(11, theme.brand)]));
  const rest = theme.text.width - LABEL_WIDTH;
  const middle = [valued('w:vAlign', 'center')];
  const rows = facts.map(({ label, value }) =>
    rowXml(
      24,
      cellXml(LABEL_WIDTH, middle, paragraphXml(style, [], runXml(label, lettering(SIZES.table, COLORS.muted)))),
      cellXml(rest, middle, paragraphXml(style, [], runXml(value, '<w:b/>'))),
    ),
  );
  return tableXml([LABEL_WIDTH, rest], { inset: 0, rule: '' }, rows);
}

/** For a section with no top margin. `section` ends it. */
export function coverXml(report: Report, facts: Fact[], section: Xml, target: Target): Xml {
  const notice = runXml(report.about.draftNotice, '<w:b/>', lettering(SIZES.text, RISK_COLORS.high));
  return [
    mastheadXml(report, MASTHEAD_HEIGHT, '', target),
    gap(1),
    bandXml(report, target),
    gap(32),
    factsXml(facts, report, target),
    plain([spacing(10, 0), section], notice),
  ].join('');
}

export function coverFooterXml({ theme, words }: Report): Xml {
  return plain(
    [properties('w:pBdr', border('top', COLORS.rule, 0.5, 8)), spacing(0, 12)],
    runXml(`${words.confidential}\n`, '<w:b/>', lettering(SIZES.small, theme.brand)),
    runXml(words.handling, lettering(SIZES.small, COLORS.muted)),
  );
}
