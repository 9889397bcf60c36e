import { METRICS, type Metric, setting } from './settings.ts';

/** Counts something that an alarm watches. That is rare, so the library loads only then. */
export async function count(metric: Metric): Promise<void> {
  const { Metrics, MetricUnit } = await import('@aws-lambda-powertools/metrics');
  const { namespace } = METRICS;
  const metrics = new Metrics({ namespace, serviceName: namespace, defaultDimensions: { stage: setting('stage') } });
  metrics.addMetric(METRICS[metric], MetricUnit.Count, 1).publishStoredMetrics();
}
