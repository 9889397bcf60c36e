import { call } from '../../api/call.ts';
import type { Answer } from '../../api/types.ts';
import { useLoad } from '../../state/use-load.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { optionsOf, Select, TextField } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { useFields } from '../../ui/use-fields.ts';

export type Client = Answer<'getClient'>['data'];

interface Props {
  /** Without it, a client is made. */
  client?: Client;
  onSaved(client: Client): void;
  onClose(): void;
}

export function ClientDialog({ client, onSaved, onClose }: Props) {
  const industries = useLoad((signal) => call('listIndustries', { signal }), []);
  const { changes: body, bind } = useFields({
    company_name: client?.company_name ?? '',
    website: client?.website ?? '',
    industry_id: String(client?.industry_id ?? ''),
    contact_person_name: client?.contact_person_name ?? '',
    contact_person_position: client?.contact_person_position ?? '',
    contact_email: client?.contact_email ?? '',
    contact_phone: client?.contact_phone ?? '',
    address: client?.address ?? '',
    city: client?.city ?? '',
    country: client?.country ?? '',
  });

  async function save() {
    const saving = client
      ? call('updateClient', { path: { client_id: client.id }, body })
      : call('createClient', { body });
    onSaved((await saving).data);
  }

  return (
    <FormDialog
      title={client ? `Edit ${client.company_name}` : 'New client'}
      submit={client ? 'Save' : 'Add client'}
      action={save}
      onClose={onClose}
    >
      <TextField label="Company name" required {...bind('company_name')} />
      <div class="field-pairs">
        <TextField label="Website" placeholder="https://" {...bind('website')} />
        <Loaded load={industries}>
          {({ data }) => <Select label="Industry" options={optionsOf(data, 'None')} {...bind('industry_id')} />}
        </Loaded>
        <TextField label="Contact" {...bind('contact_person_name')} />
        <TextField label="Their position" {...bind('contact_person_position')} />
        <TextField label="Their e-mail address" type="email" {...bind('contact_email')} />
        <TextField label="Their phone" {...bind('contact_phone')} />
      </div>
      <TextField label="Address" {...bind('address')} />
      <div class="field-pairs">
        <TextField label="City" {...bind('city')} />
        <TextField label="Country" {...bind('country')} />
      </div>
    </FormDialog>
  );
}
