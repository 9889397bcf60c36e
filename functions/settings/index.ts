import { settingRoutes } from '../../shared/contract/settings.ts';
import { serve } from '../../shared/http/serve.ts';
import * as branding from './branding.ts';
import * as firm from './firm.ts';

export const handler = serve(settingRoutes, { ...firm, ...branding });
