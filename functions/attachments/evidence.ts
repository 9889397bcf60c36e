import { attachmentRoutes as routes } from '../../shared/contract/attachments.ts';
import type { EvidenceFile } from '../../shared/domain/evidence.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import type { Project } from '../../shared/domain/project.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { deleteObject } from '../../shared/files/bucket.ts';
import { downloadLink } from '../../shared/files/download-link.ts';
import { type Acting, handle } from '../../shared/http/handler.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import { commitAs } from '../../shared/store/audit.ts';
import { evidenceEditor, evidenceOfFinding } from '../../shared/store/findings/evidence.ts';
import { evidenceOfNarrative, narrativeEvidenceEditor } from '../../shared/store/narrative.ts';

async function download({
  actor,
  target: { project, evidence },
}: Acting<{ project: Project; evidence: EvidenceFile }>) {
  await commitAs(actor, { action: 'evidence.downloaded', id: evidence.id, project_id: project.id });
  const contentType =
    evidence.is_image && /^image\/(png|jpeg)$/.test(evidence.content_type) ? evidence.content_type : undefined;
  return { data: { url: await downloadLink(evidence.object, evidence.filename, contentType) } };
}

const deleteFile = ({ object }: EvidenceFile) => bestEffort('delete the file of evidence', deleteObject(object));

export const listEvidence = handle(routes.listEvidence, {
  run: async ({ target, query }) => paginate(await evidenceOfFinding(target.finding), pageOf(query)),
});

export const downloadEvidence = handle(routes.downloadEvidence, { run: download });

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
    await deleteFile(target.evidence);
    return {};
  },
});

export const listProjectEvidence = handle(routes.listProjectEvidence, {
  run: async ({ target, query }) => paginate(await evidenceOfNarrative(target.project), pageOf(query)),
});

export const downloadProjectEvidence = handle(routes.downloadProjectEvidence, { run: download });

export const updateProjectEvidence = handle(routes.updateProjectEvidence, {
  async run({ actor, target, body }) {
    const evidence = nextVersion(target.evidence, body);
    await narrativeEvidenceEditor(actor, target.project).save(evidence);
    return { data: evidence };
  },
});

export const deleteProjectEvidence = handle(routes.deleteProjectEvidence, {
  async run({ actor, target }) {
    await narrativeEvidenceEditor(actor, target.project).remove(target.evidence);
    await deleteFile(target.evidence);
    return {};
  },
});
