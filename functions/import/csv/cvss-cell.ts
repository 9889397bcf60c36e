/** Only version 2 is written with no prefix. It has `Au` where version 3 has `PR`, and version 4 adds `AT`. */
export function withVersion(vector: string): string {
  const metrics = vector.trim();
  if (!/^AV:[A-Z](\/[A-Z]{1,3}:[A-Z]+)+$/i.test(metrics) || !/\/PR:/i.test(metrics)) return vector;
  return `CVSS:${/\/AT:/i.test(metrics) ? '4.0' : '3.1'}/${metrics}`;
}

export const isScore = (cell: string): boolean => /^\s*\d+([.,]\d+)?\s*$/.test(cell);
