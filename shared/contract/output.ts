import * as z from 'zod';
import { recordOf } from '../domain/collections.ts';
import { inMicroseconds, inSeconds } from '../domain/time.ts';

export const seconds = z.string().overwrite(inSeconds).meta({ format: 'date-time' });

/** Clients, teams and users are the things whose timestamps have six fractional digits. */
export const microseconds = z.string().overwrite(inMicroseconds).meta({ format: 'date-time' });

export const uuid = z.string().meta({ format: 'uuid' });

export const optionalText = z.string().nullable();

export const optionalDay = z.string().meta({ format: 'date' }).nullable();

export const Named = z.object({ id: z.int(), name: z.string() }).meta({ id: 'Named' });

export const Person = Named.extend({ email: z.string() }).meta({ id: 'Person' });

export const ProjectName = Named.extend({ uuid }).meta({ id: 'ProjectName' });

export const data = <Schema extends z.ZodType>(schema: Schema) => z.object({ data: schema });

export const countsBy = <Key extends string>(keys: readonly Key[]) => z.object(recordOf(keys, () => z.int()));

export const WORKBOOK_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
