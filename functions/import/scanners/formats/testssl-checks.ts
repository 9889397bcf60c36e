import type { RuleText } from '../draft/detection.ts';
import { TLS, weakCertificate, weakCiphers } from './tls-weaknesses.ts';

const check = (title: string, description: string, remediation: string) => ({ title, description, remediation });

const CHECKS: [id: RegExp, text: RuleText][] = [
  [/^SSLv2$/i, TLS.ssl2],
  [/^SSLv3$/i, TLS.ssl3],
  [/^cipher$/, TLS.weakCiphers],
  [/^heartbleed$/i, TLS.heartbleed],
  [/^CCS$/i, TLS.ccsInjection],
  [/^ROBOT$/i, TLS.robot],
  [/^CRIME(_TLS)?$/i, TLS.compression],
  [/^secure_renego$/, TLS.insecureRenegotiation],
  [/^sec(ure)?_client_renego$/, TLS.clientRenegotiation],
  [/chain_of_trust$/, TLS.untrusted],
  [/^cert_trust$/, weakCertificate("The TLS certificate does not fit the server's name", 'Clients may refuse it.')],
  [
    /^cert_(expiration_?Status|notAfter)$/i,
    weakCertificate('The TLS certificate has expired, or soon will', 'Clients refuse a certificate past its end date.'),
  ],
  [/_aNULL$/, weakCiphers('Anonymous TLS cipher suites are supported', 'do not prove who the server is')],
  [/_NULL$/, weakCiphers('TLS cipher suites without encryption are supported', 'send the traffic in the clear')],
  [/_EXPORT$/, weakCiphers('Export-grade TLS cipher suites are supported', 'have keys short enough to break')],
  [/^cipherlist_LOW$/, weakCiphers('Low-strength TLS cipher suites are supported', 'use DES, RC2, RC4 or MD5')],
  [/_3DES_IDEA$/, weakCiphers('Triple DES or IDEA cipher suites are supported', 'use outdated 64-bit block ciphers')],
  [/_(AVERAGE|OBSOLETED)$/, weakCiphers('Obsolete CBC cipher suites are supported', 'use the outdated CBC mode')],
  [/^RC4$/i, weakCiphers('RC4 cipher suites are supported', 'use RC4, whose biases give away parts of the traffic')],
  [/^SWEET32$/i, weakCiphers('The server is vulnerable to SWEET32', 'have 64-bit blocks, which leak in long sessions')],
  [/^LUCKY13$/i, weakCiphers('The server may be vulnerable to Lucky 13', 'use CBC, whose timing can leak plain text')],
  [/^BEAST$/i, weakCiphers('The server is vulnerable to BEAST', 'use CBC with TLS 1.0 or earlier')],
  [/^BEAST_CBC_TLS1$/, weakCiphers('CBC cipher suites are supported with TLS 1.0', 'are open to the BEAST attack')],
  [/^BEAST_CBC_SSL3$/, weakCiphers('CBC cipher suites are supported with SSL 3.0', 'are open to the BEAST attack')],
  [/^POODLE_SSL$/i, weakCiphers('The server is vulnerable to POODLE', 'use CBC with SSL 3.0, whose padding leaks')],
  [/^FREAK$/i, weakCiphers('The server is vulnerable to FREAK', 'use export-grade RSA keys, which can be factored')],
  [
    /^BREACH$/i,
    check(
      'The site may be vulnerable to BREACH',
      'Responses are compressed. Where one holds both a secret and text from the request, its length can leak the secret.',
      'Do not compress responses that hold secrets, or mask those secrets anew in each response.',
    ),
  ],
  [
    /^HSTS$/i,
    check(
      'HTTP Strict Transport Security is not in force',
      'Browsers are not told to use HTTPS only, so an attacker on the network can keep a visitor on plain HTTP.',
      'Send a `Strict-Transport-Security` header with a `max-age` of a year or more.',
    ),
  ],
  [
    /^OCSP_stapling$/i,
    check(
      'OCSP stapling is not offered',
      'The server sends no proof that its certificate has not been revoked.',
      "Turn on OCSP stapling, if the certificate's authority supports it.",
    ),
  ],
  [
    /CAA_?record$/,
    check(
      'The domain has no CAA record',
      'Any certificate authority may issue certificates for the domain.',
      'Publish a CAA record that names the authorities in use.',
    ),
  ],
  [
    /^TLS_session_ticket$/,
    check(
      'TLS session tickets last long',
      'Whoever obtains a ticket key can read every session that it protected.',
      'Shorten the lifetime of tickets to a day or less, and rotate their keys as often.',
    ),
  ],
  [
    /^cipher_order$/,
    check(
      'The server sets no order of cipher suites',
      'The client chooses the suite, and may choose a weak one.',
      'Make the server prefer its strongest suites.',
    ),
  ],
  [
    /^fallback_SCSV$/i,
    check(
      'Protocol downgrades are not prevented',
      'The server does not honour `TLS_FALLBACK_SCSV`, so an attacker may force an older protocol.',
      'Update the TLS software, and turn off old protocols.',
    ),
  ],
];

/** A protocol may be reported for being offered, or for not being offered. */
const OFFERED = new Map([
  ['TLS1', TLS.tls10],
  ['TLS1_1', TLS.tls11],
]);

/** Words for the commoner checks. */
export function textOfCheck(id: string, finding: string): RuleText | undefined {
  if (OFFERED.has(id)) return finding.startsWith('offered') ? OFFERED.get(id) : undefined;
  return CHECKS.find(([pattern]) => pattern.test(id))?.[1];
}
