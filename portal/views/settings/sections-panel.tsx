import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Facts, Panel } from '../../ui/section.tsx';
import type { SettingsProps } from './setting-panel.tsx';

export function SectionsPanel({ settings: { report_sections } }: Pick<SettingsProps, 'settings'>) {
  const { administers } = useRights();
  const titlesAt = (wanted: string) =>
    report_sections.flatMap(({ title, position }) => (position === wanted ? title : [])).join(', ');
  const edit = administers && (
    <LinkButton icon="edit" href={links.standardSections}>
      Edit sections
    </LinkButton>
  );
  return (
    <Panel title="Standard sections" action={edit}>
      <div class="panel-body stack tight">
        {report_sections.length === 0 && <p>None yet. Write your method or your disclaimer once, for every report.</p>}
        <Facts
          facts={[
            ['Before the findings', titlesAt('before')],
            ['After the findings', titlesAt('after')],
          ]}
        />
        <small>A new project starts with a copy of them.</small>
      </div>
    </Panel>
  );
}
