import { Stack } from 'aws-cdk-lib';
import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { ENDPOINTS } from '../../../shared/contract/index.ts';
import { acceptRisk } from '../accept-risk.ts';
import type { Lambdas } from '../lambdas.ts';
import { storageStatements } from '../statements.ts';
import type { Storage } from '../storage.ts';
import type { Wiring } from './body-types.ts';

const GATEWAY = new ServicePrincipal('apigateway.amazonaws.com');

/** Lets the gateway call the functions and write to the bucket, and says where those are. */
export function wire(api: RestApi, lambdas: Lambdas, storage: Storage): Wiring {
  const { partition, region } = Stack.of(api);
  const service = `arn:${partition}:apigateway:${region}`;

  // A permission for each method would pass the 20 KB that a function's policy holds.
  for (const group of new Set(ENDPOINTS.map((endpoint) => endpoint.group))) {
    lambdas.get(group).addPermission('Gateway', { principal: GATEWAY, sourceArn: api.arnForExecuteApi() });
  }
  const authorizers = Stack.of(api).formatArn({
    service: 'execute-api',
    resource: api.restApiId,
    resourceName: 'authorizers/*',
  });
  lambdas.get('authorizer').addPermission('Gateway', { principal: GATEWAY, sourceArn: authorizers });

  return {
    title: api.restApiName,
    streams: (name) => lambdas.streams(name),
    functionUri(name) {
      const { functionArn } = lambdas.get(name);
      return lambdas.streams(name)
        ? `${service}:lambda:path/2021-11-15/functions/${functionArn}/response-streaming-invocations`
        : `${service}:lambda:path/2015-03-31/functions/${functionArn}/invocations`;
    },
    bucketUri: `${service}:s3:path/${storage.bucket.bucketName}`,
    uploadRoleArn: uploadRole(api, storage).roleArn,
  };
}

function uploadRole(api: RestApi, storage: Storage): Role {
  const role = new Role(api, 'UploadRole', { assumedBy: GATEWAY });
  for (const statement of storageStatements(storage, { files: { uploads: ['PutObject'] } })) {
    role.addToPolicy(statement);
  }
  acceptRisk(role, 'IAM5', 'It may only put objects, into one folder.');
  return role;
}
