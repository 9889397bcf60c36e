import type { Level } from '../../../../shared/domain/levels.ts';
import type { Detection, RuleText } from '../draft/detection.ts';
import { hostAt } from '../draft/places.ts';
import { labelled } from '../draft/strings.ts';
import type { JsonFormat } from '../format.ts';
import { unknownFormat } from '../refusals.ts';
import type { Fields } from '../syntax/fields.ts';
import { Spool } from '../syntax/spool.ts';
import { TLS, weakCertificate } from './tls-weaknesses.ts';

const PROTOCOLS = ['ssl_2_0', 'ssl_3_0', 'tls_1_0', 'tls_1_1', 'tls_1_2', 'tls_1_3'];
const WEAK_SUITE = /NULL|anon|EXPORT|RC2|RC4|DES|MD5/;
const EXPIRY_ERROR = /expired|not valid at validation time/;
const EXPIRED = weakCertificate('The TLS certificate has expired', "The server's certificate is past its end date.");

/** What shows a server to have a weakness, or blank. */
type Test = (scan: Fields) => string;

type Weakness<Sign> = [rule: string, Level, RuleText, Sign];

const suitesOf = (scan: Fields, protocol: string) =>
  scan.texts(`${protocol}_cipher_suites/result/accepted_cipher_suites/cipher_suite/name`);

const accepts = (protocol: string) => (scan: Fields) => suitesOf(scan, protocol).join('\n');

const weakSuites: Test = (scan) =>
  [...new Set(PROTOCOLS.flatMap((protocol) => suitesOf(scan, protocol)))]
    .filter((name) => WEAK_SUITE.test(name))
    .join('\n');

const says =
  (command: string, field: string, bad = /^true$/) =>
  (scan: Fields) => {
    const value = scan.text(`${command}/result/${field}`);
    return bad.test(value) ? `${field}: ${value}` : '';
  };

const WEAKNESSES: Weakness<Test>[] = [
  ['ssl-2.0', 'high', TLS.ssl2, accepts('ssl_2_0')],
  ['ssl-3.0', 'high', TLS.ssl3, accepts('ssl_3_0')],
  ['tls-1.0', 'medium', TLS.tls10, accepts('tls_1_0')],
  ['tls-1.1', 'medium', TLS.tls11, accepts('tls_1_1')],
  ['weak-ciphers', 'medium', TLS.weakCiphers, weakSuites],
  ['heartbleed', 'high', TLS.heartbleed, says('heartbleed', 'is_vulnerable_to_heartbleed')],
  ['ccs-injection', 'high', TLS.ccsInjection, says('openssl_ccs_injection', 'is_vulnerable_to_ccs_injection')],
  ['robot', 'high', TLS.robot, says('robot', 'robot_result', /^VULNERABLE/)],
  ['compression', 'medium', TLS.compression, says('tls_compression', 'supports_compression')],
  [
    'insecure-renegotiation',
    'medium',
    TLS.insecureRenegotiation,
    says('session_renegotiation', 'supports_secure_renegotiation', /^false$/),
  ],
  [
    'client-renegotiation',
    'low',
    TLS.clientRenegotiation,
    says('session_renegotiation', 'is_vulnerable_to_client_renegotiation_dos'),
  ],
];

export const sslyze: JsonFormat = {
  name: 'sslyze',
  marks: ['sslyze_version', 'server_scan_results/*/server_location', 'server_scan_results/*/server_info'],
  start(results) {
    const tool = results.of('sslyze', 'SSLyze');
    // The date of the scan, by which a certificate has expired or not, comes after the servers.
    const servers = new Spool();
    return {
      'server_scan_results/*': servers.add,
      ''(report) {
        for (const server of servers.drain()) {
          if (server.all('server_info').length > 0) throw unknownFormat('The file is from SSLyze before version 5.');
          if (server.texts('scan_status', 'scan_result/*/status').some((status) => status.startsWith('ERROR'))) {
            results.markPartial(`SSLyze could not finish its checks of ${server.text('server_location/hostname')}.`);
          }
          for (const found of detectionsOf(server, report.text('date_scans_started'))) tool.add(found);
        }
      },
    };
  },
};

function detectionsOf(server: Fields, started: string): Detection[] {
  const [name, ip] = [server.text('server_location/hostname'), server.text('server_location/ip_address')];
  const port = server.text('server_location/port');
  const host = hostAt(name, { port, protocol: 'tcp', description: ip === name ? '' : ip });
  const deployments = server.all('scan_result/certificate_info/result/certificate_deployments');
  const [scan = server] = server.all('scan_result');
  const seen: Weakness<string>[] = [
    ...WEAKNESSES.map(([rule, severity, text, test]): Weakness<string> => [rule, severity, text, test(scan)]),
    ...deployments.flatMap((deployment) => ofCertificate(deployment, started)),
  ];
  return seen
    .filter(([, , , output]) => output !== '')
    .map(([rule, severity, text, output]) => ({
      rule,
      severity,
      text: () => text,
      sightings: [{ host, evidence: { output } }],
    }));
}

/** Version 5 writes UTC without saying so. */
const instantOf = (time: string) => Date.parse(`${time.slice(0, 19)}Z`);

function ofCertificate(deployment: Fields, started: string): Weakness<string>[] {
  const [leaf = deployment] = deployment.all('received_certificate_chain');
  const hasExpired = instantOf(leaf.text('not_valid_after')) < instantOf(started);
  const summary = labelled({
    Subject: leaf.text('subject/rfc4514_string'),
    Issuer: leaf.text('issuer/rfc4514_string'),
    'Valid until': leaf.text('not_valid_after'),
  });

  const validations = deployment.all('path_validation_results');
  const failures = validations.every((result) => result.text('was_validation_successful') === 'false')
    ? validations
    : [];
  const reasons = failures
    .map((result) => result.text('validation_error', 'openssl_error_string') || 'Validation failed.')
    .filter((reason) => !(hasExpired && EXPIRY_ERROR.test(reason)));
  if (deployment.text('leaf_certificate_subject_matches_hostname') === 'false')
    reasons.push("It is not for the server's name.");
  return [
    ['certificate-expired', 'medium', EXPIRED, hasExpired ? summary : ''],
    [
      'certificate-untrusted',
      'medium',
      TLS.untrusted,
      reasons.length > 0 ? [summary, ...new Set(reasons)].join('\n') : '',
    ],
  ];
}
