import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createClient } from '../../shared/api-client/client.ts';
import type { Instance } from '../local/instance.ts';
import { PEOPLE } from './engagement.ts';
import { fillDemo } from './fill-demo.ts';

/** Fills a new instance, and gives a link that signs the client's user in. An instance with data is left alone. */
export async function startDemo({ url, folder, isNew, admin }: Instance): Promise<string | undefined> {
  if (!isNew || !admin) {
    console.error('--demo added nothing, since this instance is not new. Add --memory, or name another --data folder.');
    return undefined;
  }
  console.error('Filling the demo…');
  await fillDemo(url, admin.key);
  await createClient({ url }).call('requestSignIn', { body: { email: PEOPLE.client.email } });
  return newestSignInLink(join(folder, 'mail'));
}

async function newestSignInLink(mailFolder: string): Promise<string | undefined> {
  const newest = (await readdir(mailFolder)).sort().at(-1);
  const mail = newest ? await readFile(join(mailFolder, newest), 'utf8') : '';
  return /http\S+\/#\/sign-in\/\w+/.exec(mail)?.[0];
}
