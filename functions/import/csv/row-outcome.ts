import type { Column } from '../../../shared/csv/columns.ts';
import { isBlank } from '../../../shared/csv/text-mark.ts';
import { Failure, type FieldErrors } from '../../../shared/domain/failure.ts';
import { type CellReading, inputOf, type RowInput } from './row-input.ts';

/** What the rows of a file are: findings or templates. */
export interface RowKind<Content> {
  columns: Column[];
  /** Validates and completes a row. It may also throw a `Failure` that has field errors. */
  contentOf(input: RowInput['input']): Promise<{ content: Content } | { errors: FieldErrors }>;
}

export interface RowReading<Content> extends CellReading {
  kind: RowKind<Content>;
}

type Outcome<Content> = { content: Content; extraHeaders: string[] } | { error: string };

const MOST_FAULTS_A_ROW = 10;

/** A row's content, or one message for all its faults. */
export async function outcomeOf<Content>(cells: string[], reading: RowReading<Content>): Promise<Outcome<Content>> {
  const { layout, kind } = reading;
  const width = cells.findLastIndex((cell) => !isBlank(cell)) + 1;
  if (width > layout.slots.length) {
    const counts = `The row has ${width} cells, but the header has ${layout.slots.length}.`;
    return { error: `${counts} Give each column a header, and quote each cell that holds the separator.` };
  }
  return judge(inputOf(cells, reading), kind);
}

export async function judge<Content>(row: RowInput, kind: RowKind<Content>): Promise<Outcome<Content>> {
  const { input, faults, extraHeaders } = row;
  const outcome = await kind.contentOf(input).catch(asFieldErrors);
  if ('content' in outcome && faults.size === 0) return { content: outcome.content, extraHeaders };

  const refused = Object.entries('errors' in outcome ? outcome.errors : {}).filter(([field]) => !faults.has(field));
  return { error: inOneMessage([...new Set(faults.values()), ...refused.flatMap(([, sentences]) => sentences)]) };
}

function asFieldErrors(error: unknown): { errors: FieldErrors } {
  if (error instanceof Failure && error.errors !== undefined) return { errors: error.errors };
  throw error;
}

function inOneMessage(sentences: string[]): string {
  return sentences.slice(0, MOST_FAULTS_A_ROW).reduce((message, next) => `${message.replace(/\.$/, '')}. ${next}`);
}
