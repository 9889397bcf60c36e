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

/** Mail about the demo's own events is still arriving, so the newest file may be one of those. */
async function newestSignInLink(mailFolder: string): Promise<string | undefined> {
  for (const name of (await readdir(mailFolder)).sort().reverse()) {
    const link = /http\S+\/#\/sign-in\/\w+/.exec(await readFile(join(mailFolder, name), 'utf8'))?.[0];
    if (link) return link;
  }
  return undefined;
}
