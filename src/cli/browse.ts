import type { Catalog } from '../catalog/catalog.ts';

export async function browse(
  _catalog: Catalog,
  _start: { query: string; here: boolean; claudeFlags: string[] },
): Promise<number> {
  await (await import('../tui/yoga.ts')).prepareYoga();
  const { renderToString, Text } = await import('ink');
  console.log(renderToString((await import('react')).createElement(Text, null, 'Not built yet.')));
  return 4;
}
