import { standIn } from './stand-in.ts';

process.exitCode = await standIn(process.argv.slice(2));
