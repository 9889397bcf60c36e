import * as z from 'zod';
import { ADMINS } from '../access/caller.ts';
import { clearable, flag, name, singleLine } from './input.ts';
import { data } from './output.ts';
import { tokenForKey } from './people.ts';
import type { Routes } from './route.ts';

const Provider = z
  .object({
    issuer: z.string(),
    client_id: z.string(),
    required: z.boolean().describe('Staff cannot sign in by mail. API keys go on working.'),
    redirect_uri: z.string().describe('To be registered with the provider.'),
  })
  .meta({ id: 'SsoProvider' });

const ProviderChanges = z.object({
  issuer: singleLine(2000).optional(),
  client_id: singleLine(255).optional(),
  client_secret: clearable(singleLine(2000)).describe('Never returned. It is kept if absent, unless `issuer` changes.'),
  required: flag.optional(),
});

export type ProviderChanges = z.output<typeof ProviderChanges>;

export const ssoRoutes = {
  getSso: {
    methods: ['GET'],
    path: '/settings/sso',
    summary: 'Get the provider of single sign-on',
    access: { roles: ADMINS },
    returns: data(Provider.nullable()),
  },
  setSso: {
    methods: ['PUT'],
    path: '/settings/sso',
    summary: 'Set the OpenID Connect provider, or change its given fields',
    access: { roles: ADMINS },
    body: ProviderChanges,
    message: 'Single sign-on saved successfully.',
    returns: data(Provider),
  },
  deleteSso: {
    methods: ['DELETE'],
    path: '/settings/sso',
    summary: 'Turn single sign-on off',
    access: { roles: ADMINS },
    message: 'Single sign-on removed successfully.',
  },
  startSso: {
    methods: ['POST'],
    path: '/sign-in/sso',
    summary: 'Begin a sign-in at the provider',
    access: 'public',
    returns: data(
      z.object({
        url: z.string().describe('Where the browser goes.'),
        verifier: z.string().describe('The browser keeps this secret until it comes back.'),
      }),
    ),
  },
  acceptSso: {
    ...tokenForKey,
    methods: ['POST'],
    path: '/sign-in/sso/accept',
    summary: "Trade the provider's answer for a key that lasts 12 hours",
    body: z.object({
      verifier: name,
      callback_url: singleLine(10_000).refine((text) => URL.canParse(text), 'must be a URL'),
    }),
    message: 'Signed in successfully.',
  },
} as const satisfies Routes;
