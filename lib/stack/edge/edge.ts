import { Duration, Stack, Validations } from 'aws-cdk-lib';
import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import {
  AllowedMethods,
  CachePolicy,
  Distribution,
  type DistributionProps,
  Function as EdgeFunction,
  FunctionCode,
  FunctionEventType,
  FunctionRuntime,
  OriginRequestPolicy,
  SecurityPolicyProtocol,
  ViewerProtocolPolicy,
} from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { acceptRisk } from '../accept-risk.ts';
import { GATEWAY_STAGE } from '../api/gateway.ts';
import { GATEWAY_SECONDS, type Settings, stackName } from '../settings.ts';
import { Portal } from './portal.ts';
import { viewerRequestSource } from './source.ts';

/** The one origin that callers see: the API under `/api/`, and the portal everywhere else. */
export class Edge extends Construct {
  readonly distribution: Distribution;
  readonly url: string;

  constructor(scope: Construct, id: string, api: RestApi, files: IBucket, settings: Settings) {
    super(scope, id);
    const { region, urlSuffix } = Stack.of(this);
    const portal = new Portal(this, 'Portal', files, settings);
    const viewerRequest = new EdgeFunction(this, 'ViewerRequest', {
      // Names are global. CDK's own would be cut, and could change between releases.
      functionName: `${stackName(settings.stage)}-${region}`,
      runtime: FunctionRuntime.JS_2_0,
      code: FunctionCode.fromInline(viewerRequestSource()),
    });
    const functionAssociations = [{ function: viewerRequest, eventType: FunctionEventType.VIEWER_REQUEST }];

    // No custom error pages: they would replace the API's 403 and 404 too.
    this.distribution = new Distribution(this, 'Distribution', {
      comment: stackName(settings.stage),
      defaultBehavior: { ...portal.behavior, functionAssociations },
      additionalBehaviors: {
        '/api/*': {
          // RestApiOrigin would depend on the stage, which depends on this distribution's address.
          origin: new HttpOrigin(`${api.restApiId}.execute-api.${region}.${urlSuffix}`, {
            originPath: `/${GATEWAY_STAGE}`,
            // CloudFront would send a slow GET again, and that of a large upload runs an import.
            connectionAttempts: 1,
            readTimeout: this.readTimeout(settings),
          }),
          // A redirect would hide from a script that it sends its key in the clear.
          viewerProtocolPolicy: ViewerProtocolPolicy.HTTPS_ONLY,
          allowedMethods: AllowedMethods.ALLOW_ALL,
          cachePolicy: CachePolicy.CACHING_DISABLED,
          originRequestPolicy: OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
          functionAssociations,
        },
      },
      ...this.domainOptions(settings),
    });
    // With a name of its own, the stage does not wait for the distribution, so it can be ready before any request.
    if (settings.domainName) this.distribution.node.addDependency(api.deploymentStage);
    this.url = `https://${settings.domainName ?? this.distribution.distributionDomainName}`;

    acceptRisk(this.distribution, 'CFR1', "A firm's testers and clients may be in any country.");
    acceptRisk(this.distribution, 'CFR2', 'Findings hold attack strings by design, which a firewall would refuse.');
    acceptRisk(this.distribution, 'CFR3', 'Its logs would hold the text of searches. The functions log each request.');
    if (!settings.domainName) {
      acceptRisk(this.distribution, 'CFR4', "The oldest TLS version can be set only with a domain of one's own.");
    }
  }

  private readTimeout({ originTimeoutSeconds }: Settings): Duration {
    if (originTimeoutSeconds > GATEWAY_SECONDS.silence) {
      const warning = `originTimeoutSeconds is taken as ${GATEWAY_SECONDS.silence}: the gateway waits no longer for the next byte.`;
      Validations.of(this).addWarning('assay-origin-timeout', warning);
    }
    return Duration.seconds(Math.min(originTimeoutSeconds, GATEWAY_SECONDS.silence));
  }

  private domainOptions({ domainName, certificateArn }: Settings): Partial<DistributionProps> {
    if (!domainName || !certificateArn) return {};
    return {
      domainNames: [domainName],
      certificate: Certificate.fromCertificateArn(this, 'Certificate', certificateArn),
      minimumProtocolVersion: SecurityPolicyProtocol.TLS_V1_2_2021,
    };
  }
}
