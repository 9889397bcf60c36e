import type { Stamped } from './versioned.ts';
import { BLANK_WRITE_UP, type WriteUp } from './write-up.ts';

export interface TemplateContent extends WriteUp {
  project_types: number[];
  /** Such as `nessus:42873`. A scan makes one finding from this template for all of them. */
  scanner_rules: string[];
}

export interface Template extends TemplateContent, Stamped {
  id: number;
}

export const BLANK_TEMPLATE = {
  ...BLANK_WRITE_UP,
  project_types: [],
  scanner_rules: [],
} satisfies Partial<TemplateContent>;
