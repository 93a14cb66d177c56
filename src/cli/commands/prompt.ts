export function define(): void {
  throw new Error('Not built yet.');
}
