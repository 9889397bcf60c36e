import { App, Stack } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { FEATURE_FLAGS } from '../../../lib/stack/checked-app.ts';
import { Lambdas } from '../../../lib/stack/lambdas.ts';
import { parseSettings } from '../../../lib/stack/settings.ts';
import { Storage } from '../../../lib/stack/storage.ts';

// The stack's roles and settings without its code, so that editing a handler costs API tests no synthesis.

const scope = new Stack(new App({ context: FEATURE_FLAGS }), 'Policies');
const assay = new Construct(scope, 'Assay');
const settings = parseSettings({ mailSender: 'assay@example.com' });
new Lambdas(assay, 'Functions', {
  settings,
  storage: new Storage(assay, 'Storage', settings),
  publicUrl: 'https://example.com',
  codeOf: () => Code.fromInline('// none'),
});
