import type { NameValues } from '../../shared/markdown/names.ts';
import { branding } from '../session/branding.ts';
import { useObservable } from '../state/observable.ts';

/** What `{{client.name}}` and its like stand for in this project's texts. */
export function useNames(project: { name: string; client?: { name: string } | null }): NameValues {
  const firm = useObservable(branding)?.firm_name ?? null;
  return { client: project.client?.name ?? null, project: project.name, firm };
}
