import { Option } from 'commander';
import { LEVELS } from '../../shared/domain/levels.ts';
import { ADDRESS, apiCommand, decimal, oneOf, PROJECT, wholeNumber } from './flags.ts';
import { present } from './outcome.ts';

// The commands that work over HTTP, with an API key.

const milliseconds = decimal(0, 600_000);
const percent = decimal(0, 100);

export const apiCommands = [
  apiCommand(
    'import',
    "import a spreadsheet, a template library or a scanner's file",
    'some rows were refused, and the rest stored',
  )
    .argument('<file>', 'a CSV file, a workbook, a library, or a scan, which may be gzipped')
    .argument('[url]', ADDRESS)
    .option('--project <project>', PROJECT)
    .addOption(
      new Option('--as <kind>', 'what the file holds (default: findings or scan, by its content)').choices([
        'findings',
        'scan',
        'templates',
      ]),
    )
    .addOption(oneOf('--min-severity <level>', "skip a scan's results below this", LEVELS))
    .option('--refresh', 'raise findings that a scan rates higher, and reopen fixed ones that it finds again', false)
    .addOption(
      new Option('--text <kind>', "how a spreadsheet's text is meant (default: markdown)").choices([
        'markdown',
        'plain',
      ]),
    )
    .option('--dry-run', 'report what would happen, and store nothing', false)
    .action((file, url, options) =>
      present(options, async () => (await import('./import.ts')).importFile(file, url, options)),
    ),

  apiCommand(
    'copy',
    'bring clients, templates, projects and findings from another server',
    'something could not be brought',
  )
    .addHelpText('after', "The source's key is read from ASSAY_SOURCE_KEY.")
    .argument('[url]', ADDRESS)
    .requiredOption('--from <url>', "the source's address")
    .option('--dry-run', 'report what would happen, and store nothing', false)
    .action((url, options) => present(options, async () => (await import('./copy/copy.ts')).copy(url, options))),

  apiCommand('smoke', 'check a live instance from end to end, and remove what that made', 'a check failed')
    .argument('[url]', ADDRESS)
    .option('--no-streaming', 'the stage has streaming off: expect a list over 6 MB to be refused')
    .action((url, options) => present(options, async () => (await import('./smoke/smoke.ts')).smoke(url, options))),

  apiCommand('seed', 'add fictional teams, clients, projects and findings')
    .argument('[url]', ADDRESS)
    .option('--projects <count>', 'how many projects', wholeNumber(1, 1000), 20)
    .option('--findings <count>', 'how many findings, spread over the projects', wholeNumber(0, 100_000), 1000)
    .addOption(
      new Option('--remove <tag>', 'erase what an earlier run made, and add nothing').conflicts([
        'projects',
        'findings',
      ]),
    )
    .action((url, options) => present(options, async () => (await import('./seed.ts')).seed(url, options))),

  apiCommand(
    'load',
    'run a bounded load test, and remove what it made',
    'a write or event was lost, or a threshold passed',
  )
    .argument('[url]', ADDRESS)
    .option('--duration <seconds>', 'stop after this long', wholeNumber(1, 3600), 60)
    .option('--requests <count>', 'or after this many requests', wholeNumber(1, 1_000_000), 50_000)
    .option('--connections <count>', 'requests at once', wholeNumber(1, 500), 8)
    .option('--rate <count>', 'at most this many requests a second (default: no limit)', wholeNumber(1, 100_000))
    .option('--writes <percent>', 'the share of creates and updates', percent, 25)
    .option('--imports <percent>', 'the share of CSV imports; the rest are reads', percent, 1)
    .option(
      '--projects <count>',
      'projects to spread it over (default: by the number of requests)',
      wholeNumber(1, 1000),
    )
    .option('--events', 'count the events of its writes, through a webhook to this machine', false)
    .option('--events-port <port>', 'listen for them here, on 127.0.0.1; 0 takes a free one', wholeNumber(0, 65_535), 0)
    .option('--events-url <url>', 'a public address that leads to that port, for an instance elsewhere')
    .option('--events-wait <seconds>', 'give up on the rest after this long without one', wholeNumber(1, 3600), 120)
    .option('--max-p95 <ms>', 'fail above this latency', milliseconds)
    .option('--max-p99 <ms>', 'fail above this latency', milliseconds)
    .option('--max-errors <percent>', 'fail above this share of errors', percent, 0)
    .option('--min-throughput <rate>', 'fail below this many good answers a second', decimal(0, 100_000))
    .action((url, options) => present(options, async () => (await import('./load/load.ts')).load(url, options))),
];
