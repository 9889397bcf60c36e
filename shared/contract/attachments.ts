import * as z from 'zod';
import { type Caller, EVERYONE, STAFF } from '../access/caller.ts';
import { mayChangeComment, mayDeleteComment } from '../access/policy.ts';
import type { CommentTarget } from '../access/targets.ts';
import type { FreeMap } from '../domain/free-map.ts';
import { LIMITS } from '../domain/limits.ts';
import { VERDICTS } from '../domain/retest.ts';
import { caption, download, EvidenceItem } from './delivery-output.ts';
import { choice, flag, longText, prose, withDefault } from './input.ts';
import { Paging, Totals } from './listing.ts';
import { data, Named, optionalText, ProjectName, seconds, uuid } from './output.ts';
import type { Routes } from './route.ts';

const CommentItem = z
  .object({
    id: z.int(),
    body: z.string(),
    internal: z.boolean(),
    user: Named,
    created_at: seconds,
    edited_at: seconds.nullable(),
  })
  .meta({ id: 'Comment' });

const RetestItem = z
  .object({
    id: z.int(),
    note: optionalText,
    verdict: z.enum(VERDICTS).nullable(),
    verdict_note: optionalText,
    user: Named,
    created_at: seconds,
    answered_by: Named.nullable(),
    answered_at: seconds.nullable(),
  })
  .meta({ id: 'Retest' });

const note = longText(LIMITS.longTextBytes).default(null);

const commentBody = prose(LIMITS.longTextBytes).regex(/\S/);

const CommentChanges = z.object({ body: commentBody.optional(), internal: flag.optional() });

const listOnFinding = {
  methods: ['GET'],
  access: { roles: EVERYONE, on: 'finding' },
  query: Paging,
  returns: Totals,
} as const;

const onProjectEvidence = {
  path: '/projects/{project_uuid}/evidence/{evidence_id}',
  access: { roles: STAFF, on: 'projectEvidence' },
} as const;

export const attachmentRoutes = {
  listEvidence: {
    ...listOnFinding,
    path: '/findings/{finding_uuid}/evidence',
    summary: "List a finding's evidence",
    lists: EvidenceItem,
  },
  downloadEvidence: {
    ...download,
    path: '/findings/{finding_uuid}/evidence/{evidence_id}',
    summary: 'Download evidence, through a link that lasts 5 minutes',
    access: { roles: EVERYONE, on: 'evidence' },
  },
  updateEvidence: {
    methods: ['PATCH'],
    path: '/findings/{finding_uuid}/evidence/{evidence_id}',
    summary: 'Change the caption of evidence',
    access: { roles: STAFF, on: 'evidence' },
    body: z.object({ caption }),
    message: 'Evidence updated successfully.',
    returns: data(EvidenceItem),
  },
  deleteEvidence: {
    methods: ['DELETE'],
    path: '/findings/{finding_uuid}/evidence/{evidence_id}',
    summary: 'Delete evidence',
    access: { roles: STAFF, on: 'evidence' },
    message: 'Evidence deleted successfully.',
  },
  listProjectEvidence: {
    methods: ['GET'],
    path: '/projects/{project_uuid}/evidence',
    summary: "List a project's own evidence, which its narrative places",
    access: { roles: STAFF, on: 'project' },
    query: Paging,
    lists: EvidenceItem,
    returns: Totals,
  },
  downloadProjectEvidence: {
    ...download,
    ...onProjectEvidence,
    summary: "Download a project's evidence, through a link that lasts 5 minutes",
  },
  updateProjectEvidence: {
    ...onProjectEvidence,
    methods: ['PATCH'],
    summary: "Change the caption of a project's evidence",
    body: z.object({ caption }),
    message: 'Evidence updated successfully.',
    returns: data(EvidenceItem),
  },
  deleteProjectEvidence: {
    ...onProjectEvidence,
    methods: ['DELETE'],
    summary: "Delete a project's evidence",
    message: 'Evidence deleted successfully.',
  },
  listComments: {
    ...listOnFinding,
    path: '/findings/{finding_uuid}/comments',
    summary: "List a finding's comments, oldest first",
    lists: CommentItem,
  },
  createComment: {
    methods: ['POST'],
    path: '/findings/{finding_uuid}/comments',
    summary: "Comment on a finding. A client's comment is never internal",
    access: { roles: EVERYONE, on: 'finding' },
    body: z.object({ body: commentBody, internal: withDefault(flag, true) }),
    creates: true,
    message: 'Comment added successfully.',
    returns: data(CommentItem),
  },
  updateComment: {
    methods: ['PATCH'],
    path: '/findings/{finding_uuid}/comments/{comment_id}',
    summary: "Rewrite one's own comment, or share or hide a comment of the staff's",
    access: {
      roles: EVERYONE,
      on: 'comment',
      allow: (caller: Caller, target: CommentTarget, { body, internal }: FreeMap) =>
        mayChangeComment(caller, target, {
          body: z.string().safeParse(body).data,
          internal: flag.safeParse(internal).data,
        }),
    },
    body: CommentChanges,
    message: 'Comment updated successfully.',
    returns: data(CommentItem),
  },
  deleteComment: {
    methods: ['DELETE'],
    path: '/findings/{finding_uuid}/comments/{comment_id}',
    summary: "Delete one's own comment, or as a manager or admin any",
    access: { roles: EVERYONE, on: 'comment', allow: mayDeleteComment },
    message: 'Comment deleted successfully.',
  },
  listRetests: {
    ...listOnFinding,
    path: '/findings/{finding_uuid}/retests',
    summary: "List a finding's retests, oldest first",
    lists: RetestItem,
  },
  requestRetest: {
    methods: ['POST'],
    path: '/findings/{finding_uuid}/retests',
    summary: 'Ask for a retest',
    access: { roles: EVERYONE, on: 'finding' },
    body: z.object({ note }),
    creates: true,
    message: 'Retest requested successfully.',
    returns: data(RetestItem),
  },
  answerRetest: {
    methods: ['PATCH'],
    path: '/findings/{finding_uuid}/retests/{retest_id}',
    summary: "Give a retest's verdict, which sets the remediation stage",
    access: { roles: STAFF, on: 'retest' },
    body: z.object({ verdict: choice(VERDICTS), note }),
    message: 'Retest answered successfully.',
    returns: data(RetestItem),
  },
  listOpenRetests: {
    methods: ['GET'],
    path: '/retests',
    summary: 'List the open retest requests, oldest first, or the answered ones, newest first',
    access: { roles: EVERYONE },
    query: Paging.extend({ answered: flag.optional() }),
    lists: RetestItem.extend({ finding: z.object({ uuid, title: z.string() }), project: ProjectName }),
    returns: Totals,
  },
} as const satisfies Routes;
