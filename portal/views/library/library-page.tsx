import { call, callForFile } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery, useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { useEndings } from '../../state/use-task.ts';
import { counted } from '../../text/format.ts';
import { keysOf, LEVEL_LABELS } from '../../text/labels.ts';
import { RiskBadge } from '../../ui/badges.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { ExportButton } from '../../ui/export-button.tsx';
import { optionsOf, Select } from '../../ui/fields.tsx';
import { Listing } from '../../ui/listing.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { RowLink } from '../../ui/table.tsx';
import { LibraryHeader } from './library-header.tsx';

const PER_PAGE = 25;

export function LibraryPage() {
  const { edits } = useRights();
  const { search = '', category_id = '', page, ...given } = useAddress().query;
  const impact = keysOf(LEVEL_LABELS).find((level) => level === given.impact) ?? '';
  const filters = { search, impact, category_id };
  const query = { ...filters, page, per_page: PER_PAGE };
  const load = useLoad((signal) => call('listTemplates', { query, signal }), [query, useEndings(links.templates)]);
  const categories = useLoad((signal) => call('listCategories', { signal }), []).value?.data ?? [];

  return (
    <>
      <LibraryHeader current={links.templates}>
        {edits && (
          <>
            <LinkButton icon="upload" href={links.importTemplates}>
              Import
            </LinkButton>
            <LinkButton kind="primary" icon="plus" href={links.newTemplate}>
              New template
            </LinkButton>
          </>
        )}
      </LibraryHeader>
      <Listing
        label="Templates"
        load={load}
        keyOf={({ id }) => id}
        empty={
          search || impact || category_id ? (
            <Empty icon="search" title="No template matches" />
          ) : (
            <Empty icon="file" title="No templates yet">
              <p>Write up a common weakness once, and start every such finding from it.</p>
            </Empty>
          )
        }
        columns={[
          {
            header: 'Title',
            kind: 'title',
            cell: ({ id, title }) => <RowLink href={links.template(id)} text={title} />,
          },
          { header: 'Risk', cell: ({ risk }) => <RiskBadge risk={risk} /> },
          { header: 'CVSS', kind: 'minor', cell: ({ cvss_score }) => cvss_score?.toFixed(1) },
          { header: 'Categories', kind: 'minor', cell: (one) => one.categories.map(({ name }) => name).join(', ') },
        ]}
      >
        <SearchBox label="Search templates" value={search} onSearch={(text) => changeQuery({ search: text })} />
        <Select<string>
          bare
          label="Impact"
          value={impact}
          options={{ '': 'Any impact', ...LEVEL_LABELS }}
          onChange={(value) => changeQuery({ impact: value })}
        />
        <Select
          bare
          label="Category"
          value={category_id}
          options={optionsOf(categories, 'Any category')}
          onChange={(value) => changeQuery({ category_id: value })}
        />
        <span class="matches muted" role="status">
          {load.value && counted(load.value.total, 'template')}
        </span>
        <ExportButton
          subject={counted(load.value?.total ?? 0, 'template')}
          formats={['xlsx', 'csv']}
          disabled={!load.value?.total}
          download={(format, watch) => callForFile('exportTemplates', { query: { ...filters, format }, ...watch })}
        />
      </Listing>
    </>
  );
}
