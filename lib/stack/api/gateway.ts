import { RemovalPolicy, Validations } from 'aws-cdk-lib';
import {
  AccessLogField,
  AccessLogFormat,
  CfnRestApi,
  EndpointType,
  LogGroupLogDestination,
  type Method,
  RestApi,
  RestApiMode,
  type StageOptions,
} from 'aws-cdk-lib/aws-apigateway';
import { LogGroup } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';
import { PUBLIC_URL_VARIABLE } from '../../../shared/runtime/settings.ts';
import { acceptRisk } from '../accept-risk.ts';
import type { Lambdas } from '../lambdas.ts';
import { type Settings, stackName } from '../settings.ts';
import type { Storage } from '../storage.ts';
import { gatewayBody } from './body.ts';
import { wire } from './wiring.ts';

/** A literal, so that the distribution need not wait for the stage, which needs its address. */
export const GATEWAY_STAGE = 'live';

interface GatewayProps {
  settings: Settings;
  lambdas: Lambdas;
  storage: Storage;
  /** It goes to the functions as a stage variable. In their environment, it would have to exist before the API. */
  publicUrl: string;
}

/** The REST API, whose routes are all in its body. CDK's SpecRestApi lacks members that firms' apps may use. */
export class Gateway extends RestApi {
  constructor(scope: Construct, id: string, { settings, lambdas, storage, publicUrl }: GatewayProps) {
    super(scope, id, {
      restApiName: stackName(settings.stage),
      endpointTypes: [EndpointType.REGIONAL],
      cloudWatchRole: settings.accessLogs,
      deployOptions: {
        stageName: GATEWAY_STAGE,
        variables: { [PUBLIC_URL_VARIABLE]: publicUrl },
        throttlingRateLimit: settings.throttleRate,
        throttlingBurstLimit: settings.throttleBurst,
        ...(settings.accessLogs ? accessLogOptions(scope, settings) : {}),
      },
    });
    const resource = this.node.defaultChild;
    if (!CfnRestApi.isCfnRestApi(resource)) throw new Error('The REST API has no resource.');
    resource.body = gatewayBody(wire(this, lambdas, storage));
    resource.mode = RestApiMode.OVERWRITE;
    resource.parameters = { endpointConfigurationTypes: EndpointType.REGIONAL };
    // RestApi refuses to be without methods, and does not see those of a body.
    Object.assign(this, { validateRestApi: () => [] });
    // The address to use is the distribution's.
    this.node.tryRemoveChild('Endpoint');

    acceptRisk(this, 'APIG2', "The functions validate every request, and answer in the API's own words.");
    acceptRisk(this, 'APIG3', 'Findings hold attack strings by design, which a firewall would refuse.');
    acceptRisk(this, 'APIG6', 'The functions log each request. Execution logs could hold keys.');
    if (settings.accessLogs) acceptRisk(this, 'IAM4', 'The gateway requires this managed policy of its logging role.');
    else acceptRisk(this, 'APIG1', 'Access logs change a role that the whole Region shares, so they are a setting.');
  }

  override _attachMethod(method: Method): void {
    super._attachMethod(method);
    const warning = "An upgrade that changes Assay's routes removes this method. Give it an API of its own.";
    Validations.of(method).addWarning('assay-added-method', warning);
  }
}

/** The route is logged as its pattern: a query may hold the text of a search. */
function accessLogOptions(scope: Construct, settings: Settings): StageOptions {
  const logs = new LogGroup(scope, 'AccessLogs', {
    retention: settings.logRetentionDays,
    removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
  });
  const line = {
    requestId: AccessLogField.contextRequestId(),
    time: AccessLogField.contextRequestTimeEpoch(),
    method: AccessLogField.contextHttpMethod(),
    route: AccessLogField.contextResourcePath(),
    status: AccessLogField.contextStatus(),
    milliseconds: AccessLogField.contextResponseLatency(),
    userId: AccessLogField.contextAuthorizerPrincipalId(),
    gatewayError: '$context.error.responseType',
  };
  return {
    accessLogDestination: new LogGroupLogDestination(logs),
    accessLogFormat: AccessLogFormat.custom(JSON.stringify(line)),
  };
}
