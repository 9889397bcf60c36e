import type { EvidenceFile } from '../domain/evidence.ts';
import type { Narrative, Section } from '../domain/narrative.ts';
import type { Project } from '../domain/project.ts';
import { type Actor, commitAs } from './audit.ts';
import { BRIEF, NARRATIVE_EVIDENCE, PROJECT, SECTIONS } from './kinds.ts';
import { newObjectKey } from './table/items.ts';
import { query, read, readMany } from './table/read.ts';
import { put, putWithFile, remove, unchanged, type Write } from './table/writes.ts';

export const loadSections = async ({ uuid }: Project): Promise<Section[]> => (await read(SECTIONS.at(uuid))) ?? [];

/** Read after the project, so that it is never older than the version that an edit is based on. */
export async function loadNarrative({ uuid }: Project): Promise<Narrative> {
  const [brief, sections = []] = await readMany([BRIEF.at(uuid), SECTIONS.at(uuid)]);
  return { executive_summary: brief?.executive_summary ?? null, sections };
}

/** The project's own evidence, which its narrative places. */
export const evidenceOfNarrative = ({ uuid }: Project): Promise<EvidenceFile[]> =>
  query(NARRATIVE_EVIDENCE.under(uuid));

export const findNarrativeEvidence = ({ uuid }: Project, id: number) => read(NARRATIVE_EVIDENCE.at(uuid, id));

export const newNarrativeObject = ({ uuid }: Project, id: number) => newObjectKey(NARRATIVE_EVIDENCE.at(uuid, id));

/** It changes only while the project is as it was read, so that nothing is added to one that is being erased. */
export function narrativeEvidenceEditor(actor: Actor, project: Project) {
  const keyOf = ({ id }: EvidenceFile) => NARRATIVE_EVIDENCE.at(project.uuid, id);
  const commitWith = (verb: 'created' | 'updated' | 'deleted', { id }: EvidenceFile, write: Write) =>
    commitAs(actor, { action: `evidence.${verb}`, id, project_id: project.id }, [
      unchanged(PROJECT.at(project.uuid), project),
      write,
    ]);

  return {
    attach: (piece: EvidenceFile) => commitWith('created', piece, putWithFile(keyOf(piece), piece)),
    save: (piece: EvidenceFile) => commitWith('updated', piece, put(keyOf(piece), piece)),
    remove: (piece: EvidenceFile) => commitWith('deleted', piece, remove(keyOf(piece), piece)),
  };
}
