import { LEVELS, type Level, levelOf, riskOf } from '../../../shared/domain/levels.ts';
import type { Wording } from '../labels/catalogue.ts';
import { COLORS, paleOf, RISK_COLORS } from '../theme.ts';
import { type Block, boldCell, type Cell, type Chart, cell, paragraph, section } from './blocks.ts';
import type { FindingLine, Standing } from './finding-entry.ts';
import { NO_VALUE, riskCell, statusCell, titleOf } from './finding-layout.ts';
import { evenTable, fittedTable } from './fitted-table.ts';

const WORST_FIRST = LEVELS.toReversed();

export const withRisk = (findings: FindingLine[], level: Level) => findings.filter(({ risk }) => risk === level);

export function severityChart(findings: FindingLine[], words: Wording): Chart {
  const bars = WORST_FIRST.map((level) => ({
    label: words.levels[level],
    count: withRisk(findings, level).length,
    color: RISK_COLORS[level],
  }));
  return { kind: 'chart', bars };
}

export function findingsTable(findings: FindingLine[], words: Wording): Block[] {
  if (findings.length === 0) return [];
  const header = [words.id, words.finding, words.risk, 'CVSS', words.status].map(cell);
  const rows = findings.map((finding) => [
    cell(finding.reference),
    cell(titleOf(finding, words)),
    riskCell(finding.risk, words),
    cell(finding.cvssScore || NO_VALUE),
    statusCell(finding, words),
  ]);
  return [fittedTable(header, rows, ['left', 'left', 'center', 'center', 'left'])];
}

export function acceptedRisks(findings: FindingLine[], words: Wording): Block[] {
  const header = [words.id, words.finding, words.acceptedBy, words.expires].map(cell);
  const rows = findings
    .filter(({ standing }) => standing === 'accepted')
    .map((one) => [one.reference, one.title, one.acceptedBy, one.acceptedUntil || NO_VALUE].map(cell));
  return rows.length === 0 ? [] : section(3, words.acceptedRisks, [fittedTable(header, rows)]);
}

/** Impact down the side and probability along the top. A square that holds findings is in full colour. */
export function riskMatrix(findings: FindingLine[], words: Wording): Block[] {
  function square(impact: Level, probability: Level): Cell {
    const risk = levelOf(riskOf({ impact, probability }));
    const { length } = findings.filter((one) => one.impact === impact && one.probability === probability);
    const [name, color] = [words.levels[risk], RISK_COLORS[risk]];
    if (length === 0) return { spans: [{ text: name, size: 'small' }], fill: paleOf(color, 0.14) };
    return { spans: [{ text: `${name} (${length})`, size: 'small', bold: true, color: COLORS.white }], fill: color };
  }
  const axis = (label: string, level: Level): Cell => ({
    spans: [
      { text: `${label}\n`, size: 'small', bold: false, color: COLORS.muted },
      ...boldCell(words.levels[level]).spans,
    ],
  });
  const header = [cell(''), ...LEVELS.map((level) => axis(words.probability, level))];
  const rows = WORST_FIRST.map((impact) => [
    axis(words.impact, impact),
    ...LEVELS.map((level) => square(impact, level)),
  ]);
  return [
    { ...paragraph(words.matrixNote), keepWithNext: true },
    { ...evenTable(header, rows), tiled: true },
  ];
}

/** Counts by risk, with a column for each group of standings. */
export function totalsTable(findings: FindingLine[], groups: [string, Standing[]][], words: Wording): Block {
  const countsOf = (some: FindingLine[]) =>
    [some, ...groups.map(([, standings]) => some.filter(({ standing }) => standings.includes(standing)))].map(
      ({ length }) => String(length),
    );
  const header = [words.risk, words.findings, ...groups.map(([title]) => title)].map(cell);
  const rows = WORST_FIRST.map((level) => [riskCell(level, words), ...countsOf(withRisk(findings, level)).map(cell)]);
  return evenTable(header, [...rows, [words.total, ...countsOf(findings)].map(boldCell)]);
}
