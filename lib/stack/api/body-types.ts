import type { FunctionName } from '../../functions.ts';

// The part of OpenAPI, and of API Gateway's extensions to it, that the gateway's body uses.

export const INTEGRATION = 'x-amazon-apigateway-integration';
export const ANY_METHOD = 'x-amazon-apigateway-any-method';

interface LambdaIntegration {
  type: 'aws_proxy';
  httpMethod: 'POST';
  uri: string;
  responseTransferMode?: 'STREAM';
  timeoutInMillis?: number;
}

export interface MappedResponse {
  statusCode?: string;
  /** From a header of the answer to its source: fixed text in single quotes, or a `context.` variable. */
  responseParameters: Record<string, string>;
  responseTemplates: { 'application/json': string };
}

export interface ServiceIntegration {
  type: 'aws';
  httpMethod: string;
  uri: string;
  credentials: string;
  passthroughBehavior: 'when_no_match';
  requestParameters: Record<string, string>;
  /** By a pattern for the service's status, or `default`. */
  responses: Record<string, MappedResponse>;
}

export interface Parameter {
  name: string;
  in: 'path' | 'header';
  required: boolean;
  schema: { type: 'string' };
}

export interface Operation {
  parameters?: Parameter[];
  security?: { key: [] }[];
  responses: Record<string, { description: string; headers?: Record<string, { schema: { type: 'string' } }> }>;
  [INTEGRATION]: LambdaIntegration | ServiceIntegration;
}

/** What a body points to: the stack's resources, or their stand-ins on one machine. */
export interface Wiring {
  title: string;
  streams(name: FunctionName): boolean;
  functionUri(name: FunctionName): string;
  bucketUri: string;
  uploadRoleArn: string;
}
