export const PROBLEM_KINDS = [
  'unfinished',
  'secret',
  'other_client',
  'out_of_scope',
  'missing_picture',
  'placeholder',
  'altered_text',
  'drafts_left_out',
] as const;
export type ProblemKind = (typeof PROBLEM_KINDS)[number];
