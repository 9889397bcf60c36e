import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { MOST_RECEIVES } from '../../../shared/runtime/settings.ts';

export interface LocalQueueOptions {
  batchSize: number;
  concurrency: number;
  visibilitySeconds: number;
  /** Invokes the consumer. Takes and gives JSON. */
  invoke(event: string): Promise<string>;
  onDeadLetter(body: string): void;
}

interface Message {
  id: string;
  body: string;
  receives: number;
}

const batchResponse = z.object({ batchItemFailures: z.array(z.object({ itemIdentifier: z.string() })) });

/** An SQS queue in memory, together with the part of Lambda that polls it. */
export class LocalQueue {
  readonly #options: LocalQueueOptions;
  readonly #visible = new Map<string, Message>();
  readonly #hidden = new Map<string, { message: Message; timer: NodeJS.Timeout }>();
  #running = 0;
  #stopped = false;

  constructor(options: LocalQueueOptions) {
    this.#options = options;
  }

  /** Gives the message's id, which is also its receipt handle. */
  send(body: string): string {
    const id = randomUUID();
    this.#show({ id, body, receives: 0 });
    return id;
  }

  changeVisibility(id: string, seconds: number): void {
    const message = this.#hidden.get(id)?.message;
    if (message) this.#hide(message, seconds);
  }

  stop(): void {
    this.#stopped = true;
    for (const id of this.#hidden.keys()) this.#delete(id);
  }

  #delete(id: string): void {
    clearTimeout(this.#hidden.get(id)?.timer);
    this.#hidden.delete(id);
    this.#visible.delete(id);
  }

  #hide(message: Message, seconds: number): void {
    this.#delete(message.id);
    this.#hidden.set(message.id, { message, timer: setTimeout(() => this.#show(message), seconds * 1000).unref() });
  }

  #show(message: Message): void {
    this.#delete(message.id);
    if (message.receives >= MOST_RECEIVES) this.#options.onDeadLetter(message.body);
    else this.#visible.set(message.id, message);
    this.#poll();
  }

  #poll(): void {
    while (!this.#stopped && this.#visible.size > 0 && this.#running < this.#options.concurrency) {
      const batch: Message[] = [];
      for (const message of this.#visible.values()) if (batch.push(message) === this.#options.batchSize) break;
      void this.#run(batch);
    }
  }

  async #run(batch: Message[]): Promise<void> {
    this.#running += 1;
    const Records = batch.map((message) => {
      message.receives += 1;
      this.#hide(message, this.#options.visibilitySeconds);
      const { id, body, receives } = message;
      const attributes = { ApproximateReceiveCount: String(receives) };
      return { eventSource: 'aws:sqs', messageId: id, receiptHandle: id, body, attributes };
    });
    try {
      const answer = batchResponse.parse(JSON.parse(await this.#options.invoke(JSON.stringify({ Records }))));
      const failed = answer.batchItemFailures.map(({ itemIdentifier }) => itemIdentifier);
      for (const { id } of batch) if (!failed.includes(id)) this.#delete(id);
    } catch {
      // The consumer died. As on AWS, its messages come back when they have been hidden long enough.
    }
    this.#running -= 1;
    this.#poll();
  }
}
