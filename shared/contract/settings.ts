import * as z from 'zod';
import { ADMINS, STAFF } from '../access/caller.ts';
import { LIMITS } from '../domain/limits.ts';
import { LANGUAGES, PAPERS } from '../domain/settings.ts';
import { download } from './delivery-output.ts';
import { choice, clearable, flag, singleLine } from './input.ts';
import { Sections, sectionsInput } from './narrative.ts';
import { data, optionalText } from './output.ts';
import type { Routes } from './route.ts';
import { SlaDays, slaDaysInput } from './sla-days.ts';
import { ssoRoutes } from './sso.ts';

const Settings = z
  .object({
    review_required: z.boolean(),
    sla_days: SlaDays,
    firm_name: optionalText,
    accent_color: optionalText,
    paper: z.enum(PAPERS),
    language: z.enum(LANGUAGES),
    report_sections: Sections,
  })
  .meta({ id: 'Settings' });

const SettingsChanges = z.object({
  review_required: flag.optional(),
  sla_days: slaDaysInput,
  firm_name: clearable(singleLine(LIMITS.nameCharacters)),
  accent_color: clearable(
    z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^#[\da-fA-F]{6}$/, 'must be a colour in the form #rrggbb'),
  ),
  paper: choice(PAPERS).optional(),
  language: choice(LANGUAGES).optional(),
  report_sections: sectionsInput,
});

export const settingRoutes = {
  ...ssoRoutes,
  getSettings: {
    methods: ['GET'],
    path: '/settings',
    summary: "Get the firm's settings",
    access: { roles: STAFF },
    returns: data(Settings),
  },
  updateSettings: {
    methods: ['PUT', 'PATCH'],
    path: '/settings',
    summary: "Change the given fields of the firm's settings",
    access: { roles: ADMINS },
    body: SettingsChanges,
    message: 'Settings updated successfully.',
    returns: data(Settings),
  },
  deleteLogo: {
    methods: ['DELETE'],
    path: '/settings/logo',
    summary: "Remove the firm's logo",
    access: { roles: ADMINS },
    message: 'Logo removed successfully.',
  },
  getBranding: {
    methods: ['GET'],
    path: '/branding',
    summary: "Get the firm's name, colour and logo",
    access: 'public',
    returns: data(
      z.object({
        firm_name: optionalText,
        accent_color: optionalText,
        logo_url: optionalText,
        sso: z.boolean().describe('Staff can use single sign-on.'),
      }),
    ),
  },
  downloadLogo: {
    ...download,
    path: '/branding/logo',
    summary: "Download the firm's logo",
    access: 'public',
  },
} as const satisfies Routes;
