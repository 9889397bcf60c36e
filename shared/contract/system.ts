import * as z from 'zod';
import type { Routes } from './route.ts';

export const systemRoutes = {
  getHealth: {
    methods: ['GET'],
    path: '/health',
    summary: 'Check that the API answers',
    access: 'public',
    returns: z.object({ version: z.string() }),
  },
  getOpenApi: {
    methods: ['GET'],
    path: '/openapi.json',
    summary: 'Get this description of the API',
    access: 'public',
    files: ['application/json'],
    cacheable: true,
  },
} as const satisfies Routes;
