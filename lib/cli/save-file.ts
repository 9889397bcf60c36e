import { constants, createWriteStream, existsSync } from 'node:fs';
import { access, rename, rm, stat } from 'node:fs/promises';
import { dirname, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CommandError } from './command-error.ts';

/** For a command to ask before it makes anything that it could not then save. */
export async function assertWritable(output: string | undefined): Promise<void> {
  const folder = dirname(output ?? '.');
  await access(folder, constants.W_OK).catch(() => {
    throw new CommandError(`The folder ${folder} is missing or cannot be written to. Name another with --output.`);
  });
  if (output && existsSync(output) && !(await stat(output)).isFile()) {
    throw new CommandError(`${output} is not a file. Give --output the name of one.`);
  }
}

/**
 * Saves a download where only this user can read it, and gives its path. It gets that path only once it is whole.
 * The name that the server suggests never leads out of this folder, and never replaces a file.
 */
export async function saveFile(file: File, output: string | undefined): Promise<string> {
  const path = output ?? unusedName(file.name.replace(/^[.-]+|[/\\:\p{Cc}]/gu, '_'));
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(file.stream(), createWriteStream(partial, { flags: 'wx', mode: 0o600 }));
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  return path;
}

function unusedName(wanted: string): string {
  const { name, ext } = parse(wanted);
  let path = wanted;
  for (let number = 2; existsSync(path); number += 1) path = `${name} (${number})${ext}`;
  return path;
}
