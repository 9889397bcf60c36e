import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { type IMetric, MathExpression, Metric, Stats } from 'aws-cdk-lib/aws-cloudwatch';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { type Metric as CountedMetric, METRICS } from '../../../shared/runtime/settings.ts';
import type { FunctionName } from '../../functions.ts';
import { QUEUE_NAMES } from '../../queues.ts';
import type { Lambdas } from '../lambdas.ts';

export interface Watched {
  stage: string;
  api: RestApi;
  table: ITable;
  lambdas: Lambdas;
}

export interface Signal {
  /** Its section of the runbook, if that is not named like it. */
  section?: string;
  meaning: string;
  metric: IMetric;
  /** Reached within five minutes, in each of `periods` periods in a row. */
  threshold: number;
  periods?: number;
}

/** What raises an alarm, by the name of its section in the runbook. */
export function signalsOf({ stage, api, table, lambdas }: Watched): Record<string, Signal> {
  const errors = (lambda: LambdaFunction) => lambda.metricErrors();
  const sumOver = (names: FunctionName[], metricOf: (lambda: LambdaFunction) => IMetric) =>
    sum(Object.fromEntries(names.map((name) => [name, metricOf(lambdas.get(name))])));
  const tableEvents = (name: string) => table.metric(name, { statistic: Stats.SUM });
  const counted = (name: CountedMetric) =>
    new Metric({
      namespace: METRICS.namespace,
      metricName: METRICS[name],
      dimensionsMap: { service: METRICS.namespace, stage },
      statistic: Stats.SUM,
    });

  return {
    'server-errors': {
      meaning: 'Requests are answered with a 5xx status.',
      metric: api.metricServerError(),
      threshold: 5,
    },
    'answers-broken': {
      meaning: 'A list or an export was broken off after its status had gone out as 200.',
      metric: counted('answerBroken'),
      threshold: 1,
    },
    'slow-answers': {
      meaning: 'One request in ten takes more than 3 seconds.',
      metric: new MathExpression({
        // A lone import or report is slow by nature.
        expression: 'IF(requests >= 50, latency, 0)',
        usingMetrics: { requests: api.metricCount(), latency: api.metricLatency({ statistic: Stats.p(90) }) },
      }),
      threshold: 3000,
      periods: 3,
    },
    'refused-requests': {
      meaning: 'Many requests are answered with a 4xx status.',
      metric: api.metricClientError(),
      threshold: 1000,
    },
    'jobs-failing': {
      meaning: 'An import or a report ran out of time or memory.',
      metric: sumOver(['import', 'render'], errors),
      threshold: 1,
    },
    'jobs-given-up': {
      meaning: 'A job has failed through no fault of its request.',
      metric: counted('jobFailed'),
      threshold: 1,
    },
    'functions-throttled': {
      meaning: 'Lambda refuses to start functions.',
      // An alarm takes ten metrics at most. Functions share one limit, and the authorizer precedes nearly all.
      metric: sumOver(['authorizer', 'findings', 'uploads', 'import', 'render'], (lambda) => lambda.metricThrottles()),
      threshold: 1,
    },
    'table-throttled': {
      meaning: 'DynamoDB keeps refusing reads or writes.',
      metric: sum({ reads: tableEvents('ReadThrottleEvents'), writes: tableEvents('WriteThrottleEvents') }),
      threshold: 50,
      periods: 2,
    },
    'mail-failing': {
      meaning: 'An invitation, sign-in link or notice could not be sent.',
      metric: counted('mailFailed'),
      threshold: 1,
    },
    'events-late': {
      meaning: "Events wait in the table's stream for more than a minute.",
      metric: lambdas.get('dispatch').metric('IteratorAge', { statistic: Stats.MAXIMUM }),
      threshold: 60_000,
    },
    'events-failing': {
      meaning: 'A function that passes on events crashed or ran out of time.',
      metric: sumOver(['dispatch', 'deliver'], errors),
      threshold: 3,
    },
    'sweep-failing': {
      meaning: 'The work that is done each minute keeps failing.',
      metric: errors(lambdas.get('sweep')),
      threshold: 3,
    },
    ...Object.fromEntries(QUEUE_NAMES.flatMap((name) => Object.entries(lambdas.queue(name).signals()))),
  };
}

function sum(metrics: Record<string, IMetric>): IMetric {
  return new MathExpression({ expression: `SUM([${Object.keys(metrics).join(', ')}])`, usingMetrics: metrics });
}
