import * as z from 'zod';
import { ADMINS, STAFF } from '../access/caller.ts';
import { flag } from './input.ts';
import { data } from './output.ts';
import type { Routes } from './route.ts';
import { SlaDays, slaDaysInput } from './sla-days.ts';

const Settings = z.object({ review_required: z.boolean(), sla_days: SlaDays }).meta({ id: 'Settings' });

export const settingRoutes = {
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
    body: z.object({ review_required: flag.optional(), sla_days: slaDaysInput }),
    message: 'Settings updated successfully.',
    returns: data(Settings),
  },
} as const satisfies Routes;
