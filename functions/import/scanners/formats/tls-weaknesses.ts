import type { RuleText } from '../draft/detection.ts';

// testssl.sh and SSLyze say only what they saw, so these are the words for it.

const oldProtocol = (name: string, reason: string): RuleText => ({
  title: `${name} is supported`,
  description: `The server accepts connections with ${name}, which ${reason}.`,
  remediation: `Turn off ${name}. Offer only TLS 1.2 and TLS 1.3.`,
  cwes: ['CWE-327'],
});

export const weakCiphers = (title: string, which: string): RuleText => ({
  title,
  description: `The server accepts cipher suites that ${which}.`,
  remediation: 'Offer only suites with forward secrecy and authenticated encryption, such as ECDHE with AES-GCM.',
  cwes: ['CWE-327'],
});

export const weakCertificate = (title: string, description: string): RuleText => ({
  title,
  description,
  remediation: "Install a current certificate for the server's name from a trusted authority, with its whole chain.",
  cwes: ['CWE-295'],
});

export const TLS = {
  ssl2: oldProtocol('SSL 2.0', 'is broken: an attacker on the network can read or change the traffic'),
  ssl3: oldProtocol('SSL 3.0', 'is broken: an attacker on the network can recover parts of the traffic'),
  tls10: oldProtocol('TLS 1.0', 'is deprecated and has no modern cipher suites'),
  tls11: oldProtocol('TLS 1.1', 'is deprecated and has no modern cipher suites'),
  weakCiphers: weakCiphers('Weak TLS cipher suites are supported', 'use weak or outdated algorithms'),
  heartbleed: {
    title: 'The server is vulnerable to Heartbleed',
    description:
      "A flaw in OpenSSL's heartbeat lets anyone read the server's memory, with any keys and sessions in it.",
    remediation: "Upgrade OpenSSL. Then replace the server's private key, and any passwords that it handled.",
    cves: ['CVE-2014-0160'],
  },
  ccsInjection: {
    title: 'The server is vulnerable to OpenSSL CCS injection',
    description: 'The server takes a ChangeCipherSpec message too early, so an attacker can force weak session keys.',
    remediation: 'Upgrade OpenSSL.',
    cves: ['CVE-2014-0224'],
  },
  robot: {
    title: 'The server is vulnerable to ROBOT',
    description: "The server's answers to bad RSA padding let an attacker decrypt traffic or sign with its key.",
    remediation: 'Turn off cipher suites with RSA key exchange, and update the TLS software.',
    cwes: ['CWE-203'],
  },
  compression: {
    title: 'TLS compression is on (CRIME)',
    description: 'The length of compressed records can give away secrets such as session cookies.',
    remediation: 'Turn off TLS compression.',
    cves: ['CVE-2012-4929'],
  },
  insecureRenegotiation: {
    title: 'Secure TLS renegotiation is not supported',
    description: "If the server renegotiates without RFC 5746, an attacker can put text before a client's request.",
    remediation: 'Update the TLS software to a version that supports secure renegotiation.',
    cves: ['CVE-2009-3555'],
  },
  clientRenegotiation: {
    title: 'Clients can start a TLS renegotiation',
    description: 'A client can make the server repeat costly handshakes, and so slow it down or stop it.',
    remediation: 'Turn off renegotiation that clients start, or limit its rate.',
    cwes: ['CWE-400'],
  },
  untrusted: weakCertificate(
    'The TLS certificate is not trusted',
    "Clients cannot verify the server's certificate, so they cannot tell the server from an impostor.",
  ),
} satisfies Record<string, RuleText>;
