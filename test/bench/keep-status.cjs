// Preloaded into a command, to keep the kernel's record of its peak memory, which goes when the process does.
const { readFileSync, writeFileSync } = require('node:fs');

process.on('exit', () => writeFileSync(process.env.BENCH_STATUS_FILE, readFileSync('/proc/self/status')));
