import { call } from '../../api/call.ts';
import type { Template } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { formatMoment } from '../../text/format.ts';
import { LEVEL_LABELS } from '../../text/labels.ts';
import { RiskBadge } from '../../ui/badges.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { Lines } from '../../ui/lines.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Facts } from '../../ui/section.tsx';
import { toast } from '../../ui/toast.tsx';
import { WriteUp } from '../finding/write-up.tsx';
import { LIBRARY } from './library-header.tsx';

const namesOf = (entries: { name: string }[]) => entries.map(({ name }) => name).join(', ');

export function TemplatePage({ id }: { id: string }) {
  const { publishes } = useRights();
  const load = useLoad((signal) => call('getTemplate', { path: { template_id: id }, signal }), []);

  const { go } = useNavigation();

  async function remove({ id, title }: Template) {
    await call('deleteTemplate', { path: { template_id: id } });
    go(links.templates);
    toast(`“${title}” is deleted.`);
  }

  return (
    <LoadedPage load={load}>
      {({ data: template }) => (
        <>
          <PageHeader title={template.title} trail={[LIBRARY]} detail={<RiskBadge risk={template.risk} />}>
            {publishes && (
              <>
                <LinkButton icon="edit" href={links.editTemplate(id)}>
                  Edit
                </LinkButton>
                <ConfirmButton
                  kind="quiet"
                  icon="trash"
                  label="Delete template"
                  question={`Delete “${template.title}”?`}
                  consequence="It cannot be restored. Findings that were made from it keep their text."
                  submit="Delete"
                  action={() => remove(template)}
                />
              </>
            )}
          </PageHeader>
          <div class="columns">
            <article class="card sheet">
              <WriteUp finding={template} />
              <Lines title="Stands for these scanner rules" entries={template.scanner_rules} />
            </article>
            <div class="card">
              <Facts
                facts={[
                  ['Impact', LEVEL_LABELS[template.impact]],
                  ['Probability', LEVEL_LABELS[template.probability]],
                  ['CVSS score', template.cvss_score?.toFixed(1)],
                  ['CVSS vector', template.cvss && <code>{template.cvss}</code>],
                  ['Categories', namesOf(template.categories)],
                  ['Project types', namesOf(template.project_types)],
                  ['Changed', formatMoment(template.updated_at)],
                ]}
              />
            </div>
          </div>
        </>
      )}
    </LoadedPage>
  );
}
