import { attachmentRoutes as routes } from '../../shared/contract/attachments.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { deleteObject } from '../../shared/files/bucket.ts';
import { downloadLink } from '../../shared/files/download-link.ts';
import { handle } from '../../shared/http/handler.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import { commitAs } from '../../shared/store/audit.ts';
import { evidenceEditor, evidenceOfFinding } from '../../shared/store/findings/evidence.ts';

export const listEvidence = handle(routes.listEvidence, {
  run: async ({ target, query }) => paginate(await evidenceOfFinding(target.finding), pageOf(query)),
});

export const downloadEvidence = handle(routes.downloadEvidence, {
  async run({ actor, target: { project, evidence } }) {
    await commitAs(actor, { action: 'evidence.downloaded', id: evidence.id, project_id: project.id });
    const contentType =
      evidence.is_image && /^image\/(png|jpeg)$/.test(evidence.content_type) ? evidence.content_type : undefined;
    return { data: { url: await downloadLink(evidence.object, evidence.filename, contentType) } };
  },
});

export const updateEvidence = handle(routes.updateEvidence, {
  async run({ caller, actor, target, body: { caption = target.evidence.caption }, now }) {
    if (caption === target.evidence.caption) return { data: target.evidence };
    const evidence = nextVersion(target.evidence, { caption });
    await (await evidenceEditor(actor, target, caller.type, now)).save(evidence);
    return { data: evidence };
  },
});

export const deleteEvidence = handle(routes.deleteEvidence, {
  async run({ caller, actor, target, now }) {
    await (await evidenceEditor(actor, target, caller.type, now)).remove(target.evidence);
    await bestEffort('delete the file of evidence', deleteObject(target.evidence.object));
    return {};
  },
});
