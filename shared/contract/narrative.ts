import * as z from 'zod';
import { STAFF } from '../access/caller.ts';
import { LIMITS } from '../domain/limits.ts';
import { POSITIONS } from '../domain/narrative.ts';
import { choice, clearableList, longText, singleLine, withDefault } from './input.ts';
import { data, optionalText } from './output.ts';
import type { Routes } from './route.ts';

export const Sections = z.array(
  z.object({ title: z.string(), body: optionalText, position: z.enum(POSITIONS) }).meta({ id: 'Section' }),
);

/** They are replaced whole. */
export const sectionsInput = clearableList(
  z.object({
    title: singleLine(LIMITS.nameCharacters),
    body: longText(LIMITS.longTextBytes).default(null),
    position: withDefault(choice(POSITIONS), 'before'),
  }),
  LIMITS.sections,
);

/** It has the project's version, since the project's own routes change the executive summary too. */
const narrative = {
  path: '/projects/{project_uuid}/narrative',
  access: { roles: STAFF, on: 'project' },
  returns: data(z.object({ executive_summary: optionalText, sections: Sections }).meta({ id: 'Narrative' })),
  versioned: true,
} as const;

export const narrativeRoutes = {
  getNarrative: {
    ...narrative,
    methods: ['GET'],
    summary: "Get a project's executive summary, and the sections of its report",
  },
  updateNarrative: {
    ...narrative,
    methods: ['PUT', 'PATCH'],
    summary: "Change the given fields of a project's narrative",
    body: z.object({ executive_summary: longText(LIMITS.longTextBytes), sections: sectionsInput }),
    message: 'Narrative updated successfully.',
  },
} as const satisfies Routes;
