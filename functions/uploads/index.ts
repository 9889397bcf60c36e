import { uploadRoutes } from '../../shared/contract/uploads.ts';
import { serve } from '../../shared/http/serve.ts';
import * as direct from './direct.ts';
import * as files from './files.ts';
import * as imports from './imports.ts';
import * as large from './large.ts';
import * as logo from './logo.ts';
import { readUpload } from './multipart.ts';

export const handler = serve(
  uploadRoutes,
  { ...imports, ...files, ...logo, ...large, ...direct },
  { readBody: readUpload },
);
