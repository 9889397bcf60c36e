/** From least to most severe. */
export const LEVELS = ['informational', 'low', 'medium', 'high', 'critical'] as const;
export type Level = (typeof LEVELS)[number];

export const RISKS = ['Informational', 'Low', 'Medium', 'High', 'Critical'] as const;
export type Risk = (typeof RISKS)[number];

export const levelOf = (risk: Risk): Level => risk.toLowerCase() as Lowercase<Risk>;

export interface Rating {
  impact: Level;
  probability: Level;
}

const RISK_BY_IMPACT_AND_PROBABILITY: Record<Level, Record<Level, Risk>> = {
  informational: {
    informational: 'Informational',
    low: 'Informational',
    medium: 'Low',
    high: 'Medium',
    critical: 'Medium',
  },
  low: { informational: 'Informational', low: 'Low', medium: 'Low', high: 'Medium', critical: 'Medium' },
  medium: { informational: 'Low', low: 'Low', medium: 'Medium', high: 'High', critical: 'High' },
  high: { informational: 'Medium', low: 'Medium', medium: 'High', high: 'Critical', critical: 'Critical' },
  critical: { informational: 'Medium', low: 'Medium', medium: 'High', high: 'Critical', critical: 'Critical' },
};

export function riskOf({ impact, probability }: Rating): Risk {
  return RISK_BY_IMPACT_AND_PROBABILITY[impact][probability];
}

/** The rating whose risk equals a tool's single severity. High by high would come out as Critical. */
export function ratingOf(severity: Level): Rating {
  return { impact: severity, probability: severity === 'high' ? 'medium' : severity };
}
