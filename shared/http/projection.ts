import * as z from 'zod';

type Projection = (value: unknown) => unknown;

const asItIs: Projection = (value) => value;

const PLAIN = new Set(['string', 'number', 'boolean', 'enum', 'literal']);

function ofObject(schema: z.ZodObject): Projection {
  const fields = Object.entries(schema.shape).map(([name, field]) => ({ name, project: projectionOf(field) }));
  // Copying an object that has all its fields already is far quicker than adding them one by one.
  const blank: Record<string, unknown> = Object.fromEntries(fields.map(({ name }) => [name, undefined]));
  return (value) => {
    const [given, kept] = [value as Record<string, unknown>, { ...blank }];
    for (const { name, project } of fields) kept[name] = project(given[name]);
    return kept;
  };
}

function ofPlainValue({ _zod }: z.core.$ZodType): Projection {
  const rewrites = (_zod.def.checks ?? []).flatMap(({ _zod: { def } }) => ('tx' in def ? [def.tx as Projection] : []));
  return rewrites.length === 0 ? asItIs : (value) => rewrites.reduce((result, rewrite) => rewrite(result), value);
}

/**
 * Gives what `schema.parse` gives for a valid value, without checking that it is valid: all that the schema does not
 * declare is dropped. For the items of long lists, whose types the compiler and the tests have checked.
 */
export function projectionOf(schema: z.core.$ZodType): Projection {
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodOptional) {
    const inner = projectionOf(schema.unwrap());
    return inner === asItIs ? asItIs : (value) => (value === null || value === undefined ? value : inner(value));
  }
  if (schema instanceof z.ZodArray) {
    const item = projectionOf(schema.element);
    return (value) => (value as unknown[]).map(item);
  }
  if (schema instanceof z.ZodObject && !schema.def.catchall) return ofObject(schema);
  return PLAIN.has(schema._zod.def.type) ? ofPlainValue(schema) : (value) => z.parse(schema, value);
}
