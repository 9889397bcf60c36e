import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { Range } from '../markdown/edits.ts';

/**
 * The first two look for passwords in addresses, which advice quotes as examples. The next two miss the shorter private
 * keys or read files, and the last lets a text switch the search off.
 */
const LEFT_OUT = /-(basicauth|database-connection-string|privatekey|gcp|filter-comments)$/;

const KEY_RULES = rules.filter(({ meta }) => !LEFT_OUT.test(meta.id));

/**
 * The API keys that secretlint knows. Its rules are run here, since its own runner keeps timings of every call for as
 * long as the process lives. They read no more of a source than its content.
 */
export function knownKeysIn(content: string): Range[] {
  const found: Range[] = [];
  const context: SecretLintRuleContext = {
    sharedOptions: {},
    ignore: () => {},
    createTranslator: () => (messageId, data) => ({ messageId: String(messageId), message: '', data }),
    report({ message, range }) {
      // The range of an AWS secret starts at its label, so the key itself is looked for.
      const key = String(Object.values(message.data ?? {})[0]);
      const start = content.indexOf(key, range[0]);
      if (start !== -1 && message.messageId !== 'AWSAccountID') found.push({ start, end: start + key.length });
    },
  };
  const source = { content, ext: '' } as SecretLintSourceCode;
  for (const rule of KEY_RULES) rule.create(context, { enableIDScanRule: true }).file?.(source);
  return found;
}
