import { dirname, join } from 'node:path';
import { loadScript } from './code-cache.ts';

const { main } = loadScript(join(__dirname, 'main.cjs')) as typeof import('./main.ts');

void main(join(dirname(__dirname), 'bin', 'reprise.js'));
