// The Agent SDK's counterpart of `reprise list --json`. The argument is the SDK's entry file.
const { listSessions } = await import(process.argv[2]);

console.log(JSON.stringify(await listSessions()));
