import { settingRoutes } from '../../shared/contract/settings.ts';
import { serve } from '../../shared/http/serve.ts';
import * as branding from './branding.ts';
import * as firm from './firm.ts';
import { deleteSso, getSso, setSso } from './sso/provider.ts';
import * as signIn from './sso/sign-in.ts';

export const handler = serve(settingRoutes, { ...firm, ...branding, ...signIn, getSso, setSso, deleteSso });
