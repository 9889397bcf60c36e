import { type Command, Option } from 'commander';
import { FINDING_STATUSES } from '../../shared/domain/finding.ts';
import { SORTS } from '../../shared/domain/finding-sort.ts';
import { LEVELS, RISKS } from '../../shared/domain/levels.ts';
import { REPORT_FORMATS, REPORT_KINDS, REPORT_SORTS } from '../../shared/domain/report.ts';
import { LANGUAGES } from '../../shared/domain/settings.ts';
import { COUNTED_STAGES } from '../../shared/domain/tally.ts';
import { ADDRESS, apiCommand, oneOf, PROJECT } from './flags.ts';
import { present } from './outcome.ts';

// The commands for daily work and for pipelines: they read findings, and save what is made of them.

function withFilters(command: Command): Command {
  return command
    .option('--query <words>', 'only findings that have all these words; "#12" is a number')
    .option('--host <host>', 'only findings on this host name or IP address')
    .addOption(oneOf('--risk <level>', 'only findings of exactly this risk', RISKS))
    .addOption(oneOf('--status <status>', 'only findings with this status', FINDING_STATUSES))
    .addOption(oneOf('--stage <stage>', 'only findings at this remediation stage', COUNTED_STAGES))
    .addOption(new Option('--open', 'only findings that are neither fixed nor accepted').conflicts('closed'))
    .option('--closed', 'only findings that are fixed or accepted')
    .option('--overdue', 'only open findings that are past their due date')
    .option('--updated-since <time>', 'only findings changed since this day or timestamp')
    .addOption(oneOf('--sort <field>', 'the order; a minus reverses it, so -risk is worst first', SORTS));
}

const OUTPUT = 'the file to write or replace (default: a new one in this folder)';

export const projectCommands = [
  withFilters(
    apiCommand('findings', 'list findings, or stop a pipeline while one is open', 'a finding meets --fail-on')
      .argument('[url]', ADDRESS)
      .option('--project <project>', `${PROJECT} (default: all that you see)`)
      .addOption(oneOf('--fail-on <level>', 'exit with 2 if a listed finding of this risk or higher is open', LEVELS)),
  ).action((url, options) => present(options, async () => (await import('./findings.ts')).findings(url, options))),

  apiCommand('report', 'run the release check, make a report and save it', 'the release check found problems')
    .argument('[url]', ADDRESS)
    .requiredOption('--project <project>', PROJECT)
    .addOption(oneOf('--format <format>', "by default --output's ending, else pdf", REPORT_FORMATS))
    .addOption(oneOf('--kind <kind>', 'what it holds, by default full', REPORT_KINDS))
    .option('--title <title>', "its title (default: the project's name)")
    .option('--report-version <version>', 'its version, such as 1.0')
    .addOption(oneOf('--language <language>', "of its headings, by default the firm's", LANGUAGES))
    .addOption(oneOf('--sort <by>', "the order of its findings, by default the project's", REPORT_SORTS))
    .option('--template <template>', "the id or name of one of the firm's Word templates")
    .option('--include-drafts', 'put drafts in too; such a report cannot be published')
    .option('--check-only', 'run the release check, and make no report')
    .option('--output <file>', OUTPUT)
    .action((url, options) => present(options, async () => (await import('./report.ts')).report(url, options))),

  withFilters(
    apiCommand('export', "save a project's findings, or the template library")
      .argument('[url]', ADDRESS)
      .option('--project <project>', PROJECT)
      .option('--templates', 'save the template library')
      .option('--format <format>', "csv, xlsx, json or sarif (default: by --output's ending, else csv)")
      .option('--output <file>', OUTPUT),
  ).action((url, options) => present(options, async () => (await import('./export.ts')).exportFile(url, options))),
];
