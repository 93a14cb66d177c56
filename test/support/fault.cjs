// Preloaded into reprise: at the FAULT_AT-th change to a session's files or the trash, it is killed or the disk fills up.
const fs = require('node:fs');

const { FAULT, FAULT_AT } = process.env;
const NEEDS_SPACE = ['writeFileSync', 'linkSync', 'symlinkSync', 'copyFileSync', 'copyFile', 'mkdirSync'];
const CHANGES = [...NEEDS_SPACE, 'renameSync', 'unlinkSync', 'rmdirSync', 'rmSync'];
let steps = 0;

for (const name of FAULT === 'kill' ? CHANGES : NEEDS_SPACE) {
  const owner = name.endsWith('Sync') ? fs : fs.promises;
  const real = owner[name];
  owner[name] = (...args) => {
    const path = String(args[0]);
    const idle = name === 'mkdirSync' ? fs.existsSync(path) : name === 'rmSync' && !fs.existsSync(path);
    if (idle || /\.cache\/|\/locks/.test(path) || ++steps < Number(FAULT_AT)) return real(...args);
    fs.writeSync(2, 'FAULT\n');
    if (FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
  };
}
