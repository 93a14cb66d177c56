/** Whether a version such as `2.1.358` is `minimum` or later. */
export function isAtLeast(version: string, minimum: string): boolean {
  const [own, wanted] = [version, minimum].map((text) => text.split('.').map((part) => Number.parseInt(part, 10)));
  const difference = wanted?.map((part, index) => (own?.[index] || 0) - part).find(Boolean);
  return (difference ?? 0) >= 0;
}
