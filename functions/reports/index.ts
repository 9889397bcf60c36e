import { reportRoutes } from '../../shared/contract/reports.ts';
import { serve } from '../../shared/http/serve.ts';
import * as houseTemplates from './house-templates.ts';
import * as making from './making.ts';
import * as reports from './reports.ts';

export const handler = serve(reportRoutes, { ...reports, ...making, ...houseTemplates });
