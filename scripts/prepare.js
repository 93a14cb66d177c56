// Builds reprise when npm installs it from a git URL. It runs before anything is installed, so it is plain JavaScript.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global_prefix: prefix = '', npm_execpath: npmScript } = process.env;
// These options belong to the outer install, and would misdirect or fail an inner one.
const { npm_config_global, npm_config_location, npm_config_allow_scripts, ...env } = process.env;
const npm = (...args) => execFileSync(process.execPath, [npmScript, ...args], { env, stdio: 'inherit' });

if (fromGit) {
  // Under --global, npm links its temporary clone into the prefix where it means to install the clone's dependencies.
  const target = join(prefix, 'lib/node_modules/reprise');
  if (lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(target) === process.cwd()) {
    rmSync(target);
    mkdirSync(target);
  }
  if (!existsSync('node_modules/rolldown')) npm('ci', '--ignore-scripts', '--include=dev');
  npm('run', 'build');
  npm('pkg', 'delete', 'scripts.prepare');
}
