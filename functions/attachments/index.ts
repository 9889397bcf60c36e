import { attachmentRoutes } from '../../shared/contract/attachments.ts';
import { serve } from '../../shared/http/serve.ts';
import * as comments from './comments.ts';
import * as evidence from './evidence.ts';
import * as retests from './retests.ts';

export const handler = serve(attachmentRoutes, { ...evidence, ...comments, ...retests });
