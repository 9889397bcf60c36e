import type { Wording } from '../labels/catalogue.ts';
import { COLORS } from '../theme.ts';
import { type Block, cell, type Span } from './blocks.ts';

export interface Fact {
  label: string;
  /** A fact without one is left out. */
  value: string;
}

const LABEL_WIDTH = 110;

export const known = (facts: Fact[]): Fact[] => facts.filter(({ value }) => value !== '');

export function factTable(facts: Fact[]): Block {
  const columns = [
    { least: LABEL_WIDTH, weight: 0, align: 'left' as const },
    { least: 0, weight: 1, align: 'left' as const },
  ];
  const rows = known(facts).map(({ label, value }) => [{ spans: [{ text: label, color: COLORS.muted }] }, cell(value)]);
  return { kind: 'table', columns, header: [], rows };
}

/** In small print, one on each line. */
export function factLines(facts: Fact[], { colon }: Wording, keepWithNext = false): Block[] {
  const spans = known(facts).flatMap(({ label, value }, index): Span[] => [
    { text: `${index === 0 ? '' : '\n'}${label}${colon}`, color: COLORS.muted, size: 'small' },
    { text: value, size: 'small' },
  ]);
  return spans.length === 0 ? [] : [{ kind: 'paragraph', spans, keepWithNext }];
}
