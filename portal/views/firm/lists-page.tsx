import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/section.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { FirmHeader } from './firm-header.tsx';

const LISTS = [
  {
    title: 'Finding categories',
    noun: 'category',
    list: 'listCategories',
    create: 'createCategory',
    rename: 'renameCategory',
  },
  {
    title: 'Project types',
    noun: 'project type',
    list: 'listProjectTypes',
    create: 'createProjectType',
    rename: 'renameProjectType',
  },
  { title: 'Industries', noun: 'industry', list: 'listIndustries', create: 'createIndustry', rename: 'renameIndustry' },
] as const;

type List = (typeof LISTS)[number];

export function ListsPage() {
  return (
    <>
      <FirmHeader current={links.lists} />
      <p class="muted">The choices in forms. A new name shows wherever the entry is used. Entries cannot be deleted.</p>
      <div class="panels">
        {LISTS.map((list) => (
          <ListPanel key={list.noun} {...list} />
        ))}
      </div>
    </>
  );
}

function ListPanel({ title, noun, list, create, rename }: List) {
  const { administers } = useRights();
  const load = useLoad((signal) => call(list, { signal }), []);

  const adding = (close: () => void) => (
    <NameDialog
      title={`New ${noun}`}
      save={(name) => call(create, { body: { name } }).then(load.reload)}
      onClose={close}
    />
  );
  const renaming = (entry_id: number, current: string) => (close: () => void) => (
    <NameDialog
      title={`Rename “${current}”`}
      current={current}
      save={(name) => call(rename, { path: { entry_id }, body: { name } }).then(load.reload)}
      onClose={close}
    />
  );

  return (
    <Panel
      title={title}
      action={
        administers && (
          <DialogButton icon="plus" label={`Add ${noun}`} dialog={adding}>
            Add
          </DialogButton>
        )
      }
    >
      <Loaded load={load}>
        {({ data }) => (
          <ul class="slim-rows">
            {data.map(({ id, name }) => (
              <li key={id} class="spread">
                {name}
                {administers && (
                  <DialogButton kind="quiet" icon="edit" label={`Rename ${name}`} dialog={renaming(id, name)} />
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

interface NameProps {
  title: string;
  current?: string;
  save(name: string): Promise<void>;
  onClose(): void;
}

function NameDialog({ title, current = '', save, onClose }: NameProps) {
  const { values, bind } = useFields({ name: current });
  return (
    <FormDialog title={title} submit="Save" action={() => save(values.name)} onClose={onClose}>
      <TextField label="Name" required {...bind('name')} />
    </FormDialog>
  );
}
