const LIFE = ['created', 'updated', 'deleted'] as const;
const NAMING = ['created', 'updated'] as const;

/** All that the audit log records, by the type of the subject. Entries are kept for good, so a name never changes. */
const AUDIT_ACTIONS = {
  api_key: ['created', 'revoked'],
  category: NAMING,
  client: [...LIFE, 'erased'],
  comment: LIFE,
  evidence: [...LIFE, 'downloaded'],
  finding: [...LIFE, 'restored', 'erased'],
  industry: NAMING,
  project: [...LIFE, 'restored', 'members_changed', 'narrative_changed', 'imported', 'exported', 'reordered'],
  project_type: NAMING,
  report: ['created', 'deleted', 'published', 'withdrawn', 'downloaded'],
  report_template: ['created', 'deleted', 'downloaded'],
  retest: ['requested', 'answered'],
  settings: ['updated'],
  sso: ['updated', 'deleted'],
  team: [...LIFE, 'members_changed'],
  template: [...LIFE, 'imported', 'exported'],
  user: [...LIFE, 'invited'],
  webhook: [...LIFE, 'tested', 'retried', 'disabled'],
} as const;

type AuditSubject = keyof typeof AUDIT_ACTIONS;

export type Verb<Subject extends AuditSubject> = (typeof AUDIT_ACTIONS)[Subject][number];

export type AuditAction = { [Subject in AuditSubject]: `${Subject}.${Verb<Subject>}` }[AuditSubject];
