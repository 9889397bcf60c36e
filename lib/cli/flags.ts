import { Command, InvalidArgumentError, Option } from 'commander';
import { inDigits } from '../../shared/domain/limits.ts';

function parserOf(pattern: RegExp, what: string) {
  return (least: number, most: number) => (text: string) => {
    if (pattern.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be ${what} from ${inDigits(least)} to ${inDigits(most)}.`);
  };
}

export const wholeNumber = parserOf(/^\d+$/, 'a whole number');
export const decimal = parserOf(/^\d+(\.\d+)?$/, 'a number');

/** Takes a choice in any case and with `-` for `_`, as the API does. */
export function oneOf(flags: string, description: string, choices: readonly string[]): Option {
  const plain = (text: string) => text.toLowerCase().replace(/\b-/g, '_');
  return new Option(flags, description).choices(choices).argParser((text) => {
    const chosen = choices.find((choice) => plain(choice) === plain(text));
    if (chosen === undefined) throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
    return chosen;
  });
}

/** `faults` says when the command exits with 2, if it ever does. */
export function reportingCommand(name: string, description: string, faults?: string): Command {
  const codes = ['0 done', '1 not done', ...(faults ? [`2 ${faults}`] : [])];
  return new Command(name)
    .description(description)
    .option('--json', 'print the result as one line of JSON')
    .addHelpText('after', `\nExit codes: ${codes.join('; ')}.`);
}

export const ADDRESS = "the instance's address (default: $ASSAY_URL)";
export const PROJECT = "the project's uuid, or its exact name";

export function apiCommand(name: string, description: string, faults?: string): Command {
  return reportingCommand(name, description, faults).addHelpText('after', 'The API key is read from ASSAY_API_KEY.');
}
