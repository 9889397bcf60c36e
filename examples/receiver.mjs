import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

const webhook = new Webhook(process.env.WEBHOOK_SECRET);

createServer(async (request, response) => {
  try {
    // It throws unless the signature fits these very bytes, and is under five minutes old.
    const { id, type, data } = webhook.verify(await text(request), request.headers);
    console.log(id, type, JSON.stringify(data));
    response.writeHead(204).end();
  } catch {
    response.writeHead(401).end();
  }
}).listen(process.env.PORT ?? 4000, '127.0.0.1');
