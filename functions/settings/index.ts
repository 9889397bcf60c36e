import { settingRoutes } from '../../shared/contract/settings.ts';
import { serve } from '../../shared/http/serve.ts';
import * as firm from './firm.ts';

export const handler = serve(settingRoutes, { ...firm });
