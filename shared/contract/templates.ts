import * as z from 'zod';
import { MANAGEMENT, STAFF } from '../access/caller.ts';
import { choice } from './input.ts';
import { idFilter, paging, search, Totals } from './listing.ts';
import { data, WORKBOOK_TYPE } from './output.ts';
import type { Routes } from './route.ts';
import { level, TemplateInput } from './write-up-input.ts';
import { FieldMapping, TemplateDetails } from './write-up-output.ts';

const Filters = z.object({ search, impact: level.optional(), category_id: idFilter });
export type TemplateFilters = z.output<typeof Filters>;

const template = { returns: data(TemplateDetails), versioned: true } as const;

export const templateRoutes = {
  listTemplates: {
    methods: ['GET'],
    path: '/templates/vulnerabilities',
    summary: 'List templates by title',
    access: { roles: STAFF },
    query: Filters.extend(paging),
    lists: TemplateDetails,
    returns: Totals,
  },
  exportTemplates: {
    methods: ['GET'],
    path: '/templates/vulnerabilities/export',
    summary: 'Export templates as CSV or a workbook',
    access: { roles: STAFF },
    query: Filters.extend({ format: choice(['csv', 'xlsx']).default('csv') }),
    job: 'export',
    files: ['text/csv', WORKBOOK_TYPE],
  },
  getTemplate: {
    methods: ['GET'],
    path: '/templates/vulnerabilities/{template_id}',
    summary: 'Get a template',
    access: { roles: STAFF, on: 'template' },
    ...template,
  },
  createTemplate: {
    methods: ['POST'],
    path: '/templates/vulnerabilities',
    summary: 'Create a template',
    access: { roles: STAFF },
    body: TemplateInput,
    creates: true,
    message: 'Template created successfully.',
    ...template,
  },
  createTemplateFromFinding: {
    methods: ['POST'],
    path: '/findings/{finding_uuid}/template',
    summary: "Save a finding's write-up as a template, without its hosts, proof or excerpts",
    access: { roles: STAFF, on: 'finding' },
    creates: true,
    message: 'Template created successfully.',
    ...template,
  },
  updateTemplate: {
    methods: ['PUT', 'PATCH'],
    path: '/templates/vulnerabilities/{template_id}',
    summary: 'Change the given fields of a template',
    access: { roles: MANAGEMENT, on: 'template' },
    body: TemplateInput.partial(),
    message: 'Template updated successfully.',
    ...template,
  },
  deleteTemplate: {
    methods: ['DELETE'],
    path: '/templates/vulnerabilities/{template_id}',
    summary: 'Delete a template',
    access: { roles: MANAGEMENT, on: 'template' },
    message: 'Template deleted successfully.',
    versioned: true,
  },
  getTemplateFieldMapping: {
    methods: ['GET'],
    path: '/templates/vulnerabilities/csv/field-mapping',
    summary: 'Describe the columns of a templates CSV',
    access: { roles: STAFF },
    returns: data(FieldMapping),
  },
} as const satisfies Routes;
