/** Every limit that the API states. Characters are Unicode code points, and bytes are UTF-8. */
export const LIMITS = {
  nameCharacters: 255,
  descriptionBytes: 100_000,
  longTextBytes: 1_000_000,
  findingBytes: 3_000_000,
  narrativeBytes: 3_000_000,
  sections: 50,
  logoBytes: 1_000_000,
  logoSidePixels: 8000,
  mapBytes: 100_000,
  mapDepth: 20,
  hosts: 10_000,
  categories: 100,
  endpointCharacters: 8192,
  scopeEntries: 10_000,
  teamsOfUser: 90,
  referenceCharacters: 40,
  prefixCharacters: 30,
  reasonBytes: 10_000,
  queryCharacters: 1000,
  slaDays: 3650,
  mergedAtOnce: 20,
  followUpFindings: 5000,
  followUpBytes: 100_000_000,
  followUpTesters: 80,
  batchUuids: 200,
  reorderEntries: 5000,
  order: 2 ** 31 - 1,
  keyAncestors: 1000,
  findingsPerProject: 50_000,
  signInLinksAnHour: 3,
  noticesAnHour: 20,
  webhooksOfUser: 10,
  webhookPatterns: 100,
  webhookUrlCharacters: 2048,
  perPage: 100,
  jsonBodyBytes: 4_000_000,
  /** Anyone can send one, and parsing costs far more memory than the body takes. */
  keylessBodyBytes: 16_384,
  csvRows: 25_000,
  fileBytes: 10_480_000,
  /** Evidence or a finished report that is sent straight to the bucket. */
  largeFileBytes: 500_000_000,
  /** A scan that is sent straight to the bucket. */
  scanBytes: 200_000_000,
  unfinishedJobs: 50,
  unpackedScanBytes: 200 * 1024 * 1024,
  /** A larger request, once in base64, would come too close to the 6 MB that a Lambda event may hold. */
  directUploadBytes: 4 * 1024 * 1024,
} as const;

/** A limit as messages state it: `1,000,000`. Written out, since the first use of `Intl` costs tens of milliseconds. */
export function inDigits(limit: number): string {
  return String(limit).replace(/\B(?=(\d{3})+$)/g, ',');
}
