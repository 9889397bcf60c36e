import { createContext } from 'preact';
import type { NameValues } from '../../shared/markdown/names.ts';
import type { Finding, Item } from '../api/types.ts';
import type { Watch } from '../state/tasks.ts';
import { useLoad } from '../state/use-load.ts';

export type EvidenceFile = Item<'listEvidence'>;

/** The evidence of a finding or of a project. */
export interface PictureSource {
  list(signal: AbortSignal): Promise<{ data: EvidenceFile[] }>;
  link(id: number): Promise<{ data: { url: string } }>;
  /** Absent where nothing may be pasted. */
  upload?(file: File, watch: Watch): Promise<{ data: EvidenceFile }>;
}

export type Pictures = ReturnType<typeof usePictures>;

/** The list is loaded again after an upload, and whenever one of `inputs` changes. */
export function usePictures({ list, link, upload }: PictureSource, inputs: unknown[]) {
  const load = useLoad(list, inputs);
  return {
    load,
    files: load.value?.data ?? [],
    link: async (id: number) => (await link(id)).data.url,
    upload:
      upload &&
      (async (file: File, watch: Watch) => {
        const { data } = await upload(file, watch);
        load.reload();
        return data.id;
      }),
  };
}

/** What a text belongs to, and needs in order to look as it will in a report. */
export interface Writing {
  names?: NameValues;
  /** `captions` is for a reader who may not fetch them. */
  pictures?: Pictures | 'captions';
  /** The texts whose figures are counted together, by name and in reading order. */
  texts?: Record<string, string | null | undefined>;
  /** Its number goes before that of each figure. */
  finding?: Pick<Finding, 'number' | 'reference'>;
}

export const WritingContext = createContext<Writing>({});
