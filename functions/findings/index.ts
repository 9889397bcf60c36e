import { findingRoutes } from '../../shared/contract/findings.ts';
import { serve } from '../../shared/http/serve.ts';
import * as acceptance from './acceptance.ts';
import * as batch from './batch.ts';
import * as create from './create.ts';
import * as edit from './edit.ts';
import * as exports from './export.ts';
import * as hosts from './hosts.ts';
import * as lists from './lists.ts';
import * as merge from './merge.ts';
import * as read from './read.ts';
import * as references from './references.ts';
import * as reorder from './reorder.ts';
import * as review from './review.ts';

export const handler = serve(findingRoutes, {
  ...lists,
  ...exports,
  ...read,
  ...create,
  ...edit,
  ...batch,
  ...reorder,
  ...review,
  ...acceptance,
  ...merge,
  ...references,
  ...hosts,
});
