import { expect, test } from 'vitest';
import { Segmenter } from '../../src/text/segmenter.ts';

const pieces = (segmenter, text) => Array.from(segmenter.segment(text), ({ segment, index }) => `${index}${segment}`).join();

test('every character is segmented as Intl.Segmenter does it', () => {
  const [ours, theirs] = [new Segmenter(), new Intl.Segmenter()];
  const texts = Array.from({ length: 0xa000 }, (_, code) => `a${String.fromCharCode(code, code)}\n`);
  expect(texts.filter((text) => pieces(ours, text) !== pieces(theirs, text))).toEqual([]);
});
