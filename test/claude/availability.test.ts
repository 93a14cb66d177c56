import { expect, test } from 'vitest';
import { updateNotes } from '../../src/vault/notes.ts';
import { assessed, catalogOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

const servers = (name = 'jira') => ({ mcpServers: { [name]: { command: 'true' } } });
const orphan = (tool = 'mcp__jira__create_issue') => store().session({ state: 'unavailable', tool });

test('a server that no file defines is named, with where it was looked for and what files cannot show', async () => {
  const home = orphan();
  expect((await assessed(home)).unavailable).toEqual({
    server: 'jira',
    certain: false,
    reason: expect.stringContaining('--mcp-config'),
    searched: expect.arrayContaining([`${home.last.cwd}/.mcp.json`, `${home.home}/.claude.json`]),
  });
});

test.each([
  ['a parent folder', (home) => home.write('src/.mcp.json', servers())],
  ['a file with a byte order mark and CRLF', (home) => home.write('src/app/.mcp.json', `\ufeff${JSON.stringify(servers())}\r\n`)],
  ["the user's configuration", (home) => home.claudeJson(servers())],
  ["the project's entry in it", (home) => home.claudeJson({ projects: { [home.last.cwd]: servers() } })],
  ['the managed folder', (home) => home.managedSettings(servers(), 'managed-mcp.json')],
  ['--mcp-config', (home) => home.config({ claudeArgs: ['--mcp-config', JSON.stringify(servers())] })],
])('a server in %s counts', async (_, define) => {
  const home = orphan();
  define(home);
  expect((await assessed(home)).state).toBe('deferred');
});

test("a server's name is matched as Claude Code spells it in a tool's", async () => {
  expect((await assessed(orphan('mcp__my_server_v2__go').claudeJson(servers('my server.v2')))).state).toBe('deferred');
});

test("a plugin's server, which no file lists, is not called gone", async () => {
  expect((await assessed(orphan('mcp__plugin_tools_jira__go'))).state).toBe('deferred');
});

test.each([
  ['disabledMcpjsonServers', (home) => home.settings({ disabledMcpjsonServers: ['jira'] })],
  ['disabledMcpjsonServers', (home) => home.claudeJson({ projects: { [home.last.cwd]: { disabledMcpjsonServers: ['jira'] } } })],
  ['disabledMcpServers', (home) => home.claudeJson({ projects: { [home.last.cwd]: { disabledMcpServers: ['jira'] } } })],
])('%s switches a server off', async (key, disable) => {
  const home = store().session({ state: 'deferred', tool: 'mcp__jira__go' });
  disable(home);
  expect((await assessed(home)).unavailable).toMatchObject({ certain: true, reason: expect.stringContaining(key) });
});

test.each([
  ['Bash', 'Bash', 'unavailable'],
  ['Bash', 'Bash(*)', 'unavailable'],
  ['Bash', 'Bash(npm *)', 'deferred'],
  ['mcp__ops__deploy', 'mcp__ops', 'unavailable'],
  ['mcp__ops__deploy', 'mcp__ops__*', 'unavailable'],
  ['mcp__ops__deploy', 'mcp__*', 'unavailable'],
  ['mcp__ops__deploy', 'mcp__op', 'deferred'],
  ['mcp__ops__deploy', 'mcp__ops__undo', 'deferred'],
])('%s under the deny rule %s is %s', async (tool, rule, state) => {
  const spec = { state: 'deferred', tool };
  expect(
    (
      await assessed(
        store()
          .session(spec)
          .managedSettings({ permissions: { deny: [rule] } }),
      )
    ).state,
  ).toBe(state);
  expect(
    (
      await assessed(
        store()
          .session(spec)
          .config({ claudeArgs: ['--disallowedTools', `Read,${rule}`] }),
      )
    ).state,
  ).toBe(state);
});

test('a broken .mcp.json is named as the cause', async () => {
  const home = orphan();
  const path = home.write('src/app/.mcp.json', '{ "mcpServers": { "jira": {}, } }');
  expect((await assessed(home)).unavailable.reason).toContain(`${path} is not valid JSON`);
});

test('what a real run found is shown, though the files look fine', async () => {
  const home = store().session({ state: 'deferred', tool: 'mcp__jira__go' });
  updateNotes((await catalogOf(home)).vault, home.last.id, { unavailableCall: home.last.callId });
  expect((await assessed(home)).unavailable).toMatchObject({
    server: 'jira',
    reason: expect.stringContaining('The last run ended'),
  });
});
