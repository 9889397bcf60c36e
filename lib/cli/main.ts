import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { StartError } from '../local/start-error.ts';
import { apiCommands } from './api-commands.ts';
import { projectCommands } from './project-commands.ts';
import { serveCommand } from './serve.ts';
import { storageCommands } from './storage-commands.ts';

const program = new Command('assay').description(manifest.description).version(manifest.version);

// A command loads what it needs when it runs, so that none pays for another's libraries.
for (const command of [serveCommand, ...projectCommands, ...apiCommands, ...storageCommands])
  program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof StartError ? error.message : error);
  process.exitCode = 1;
}
