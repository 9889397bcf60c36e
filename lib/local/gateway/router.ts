import { matchPath } from '../../../shared/contract/match-path.ts';
import type { GatewayBody } from '../../stack/api/body.ts';
import { ANY_METHOD, type Operation } from '../../stack/api/body-types.ts';

export interface Match {
  operation: Operation;
  /** The path as it was declared, with its variables. */
  resource: string;
  /** Still percent-encoded, as API Gateway leaves them. */
  pathParameters: Record<string, string> | null;
}

/** Like API Gateway, it picks the resource by the path alone, and then looks for the method. */
export function route({ paths }: GatewayBody, method: string, path: string): Match | undefined {
  const match = matchPath(Object.keys(paths), path);
  const operations = match && paths[match.declared];
  const operation = operations?.[method.toLowerCase()] ?? operations?.[ANY_METHOD];
  if (!match || !operation) return undefined;

  const { declared, variables } = match;
  return { operation, resource: declared, pathParameters: Object.keys(variables).length > 0 ? variables : null };
}
