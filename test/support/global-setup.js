import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Serves broker.ts. */
export default async function globalSetup() {
  const folder = await mkdtemp(join(tmpdir(), 'assay-test-'));
  const turns = new Map();
  let starting;

  /** All test files share one DynamoDB Local. It starts when the first asks for it, so unit tests never wait. */
  async function giveDatabase(response) {
    starting ??= startDatabase(folder);
    try {
      response.end((await starting).url);
    } catch (error) {
      response.writeHead(500).end(error.message);
    }
  }

  /** A turn lasts as long as its connection, so a process that dies holds nobody up. */
  async function giveTurn(name, response) {
    const earlier = turns.get(name);
    turns.set(name, Promise.all([earlier, once(response, 'close')]));
    await earlier;
    response.flushHeaders();
  }

  const broker = createServer(({ url }, response) =>
    url === '/database' ? giveDatabase(response) : giveTurn(url, response),
  );
  await once(broker.listen(0, '127.0.0.1'), 'listening');

  Object.assign(process.env, {
    ASSAY_TEST_BROKER: `http://127.0.0.1:${broker.address().port}`,
    ASSAY_TEST_FOLDER: folder,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    CDK_DISABLE_CLI_TELEMETRY: 'true',
  });

  globalThis.stopTestServices = async () => {
    broker.close();
    broker.closeAllConnections();
    const database = await starting?.catch(() => undefined);
    await database?.stop();
    await rm(folder, { recursive: true, force: true });
  };
}

async function startDatabase(folder) {
  const { tsImport } = await import('tsx/esm/api');
  const { startDynamoDb } = await tsImport('../../lib/local/dynamodb/server.ts', import.meta.url);
  return startDynamoDb(join(folder, 'table'), { memory: true });
}
