// An MCP server on stdio. Its one tool, `create`, leaves a line in runs.log so that tests can count its runs.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const create = {
  name: 'create',
  description: 'File a ticket',
  inputSchema: { type: 'object', properties: { title: { type: 'string' } } },
};

function answer({ method, params }) {
  switch (method) {
    case 'initialize': {
      const serverInfo = { name: 'tickets', version: '0.0.0' };
      return { result: { protocolVersion: params.protocolVersion, serverInfo, capabilities: { tools: {} } } };
    }
    case 'tools/list':
      return { result: { tools: [create] } };
    case 'tools/call':
      appendFileSync('runs.log', 'run\n');
      return { result: { content: [{ type: 'text', text: 'Ticket filed.' }] } };
    default:
      return { error: { code: -32601, message: `No method ${method}` } };
  }
}

createInterface(process.stdin).on('line', (line) => {
  const request = JSON.parse(line);
  if ('id' in request) console.log(JSON.stringify({ jsonrpc: '2.0', id: request.id, ...answer(request) }));
});
