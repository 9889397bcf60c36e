import { FIELD_NAMES, FINDING_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { ApiError } from '../../api/api-error.ts';

/** The API's complaints by field, with `affected_hosts.0.port` and the like put in the form's own words. */
export function complaintsOf(error: Error | undefined): Map<string, string> {
  const fields = error instanceof ApiError ? Object.entries(error.fields) : [];
  return new Map(
    fields.map(([path, sentences]) => [path, sentences.join(' ').replace(`The ${path} field`, nameOf(path))]),
  );
}

function nameOf(path: string): string {
  const [root, index, part] = path.split('.');
  if (root === 'affected_hosts' && part) return `The ${part} of host ${Number(index) + 1}`;
  const field = FIELD_NAMES.find((name) => name === root);
  return field ? FINDING_FIELDS[field].label : `The ${path} field`;
}
