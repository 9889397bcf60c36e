import * as z from 'zod';
import type { LocalFunction } from '../lambda/local-function.ts';
import { FunctionError } from '../lambda/sandbox.ts';
import { type AuthorizerContext, authorizerEvent } from './events.ts';
import type { GatewayRequest } from './request.ts';
import type { Match } from './router.ts';

const authorizerResult = z.object({
  principalId: z.string(),
  policyDocument: z.object({
    Statement: z.array(z.object({ Effect: z.enum(['Allow', 'Deny']), Resource: z.string().or(z.array(z.string())) })),
  }),
  context: z.record(z.string(), z.string()).optional(),
});

export async function authorize(
  authorizer: LocalFunction,
  request: GatewayRequest,
  match: Match,
): Promise<AuthorizerContext | 'UNAUTHORIZED' | 'ACCESS_DENIED'> {
  if (!request.headers.get('authorization')) return 'UNAUTHORIZED';

  const event = authorizerEvent(request, match);
  let json: string;
  try {
    json = await authorizer.invoke(JSON.stringify(event));
  } catch (error) {
    if (error instanceof FunctionError && error.message === 'Unauthorized') return 'UNAUTHORIZED';
    throw error;
  }

  const { principalId, policyDocument, context } = authorizerResult.parse(JSON.parse(json));
  const effects = policyDocument.Statement.filter(({ Resource }) =>
    [Resource].flat().some((pattern) => covers(pattern, event.methodArn)),
  ).map(({ Effect }) => Effect);
  if (effects.length === 0 || effects.includes('Deny')) return 'ACCESS_DENIED';
  return { ...context, principalId };
}

/** Knows a wildcard at the end only, which errs on the side of refusing. */
function covers(pattern: string, arn: string): boolean {
  return pattern === arn || (pattern.endsWith('*') && arn.startsWith(pattern.replace(/(\*\/)*\*$/, '')));
}
