import type { PendingCall } from '../session/facts.ts';
import { asArray, asObject, asString, type JsonObject } from './json.ts';
import type { Layer } from './settings.ts';

/** `managed` is a configured gate on a tool that an administrator's hook watches too. */
export type GateStatus = 'configured' | 'gone' | 'managed';

/** Whether the hook that deferred a call would still see it. One that no settings file shows counts as gone. */
export function gateStatus({ tool, gate }: PendingCall, layers: Layer[]): GateStatus {
  const isOn = (key: string, among: Layer[]): boolean => among.find(({ values }) => key in values)?.values[key] === true;
  const managed = layers.filter(({ scope }) => scope === 'managed');
  const active = isOn('disableAllHooks', layers) || isOn('allowManagedHooksOnly', managed) ? managed : layers;
  const isGate = ({ command, url, statusMessage }: JsonObject): boolean => [command, url, statusMessage].includes(gate);
  if (gate === null || !hooksFor(tool, active).some(isGate)) return 'gone';
  return hasManagedHook(tool, layers) ? 'managed' : 'configured';
}

export function hasManagedHook(tool: string, layers: Layer[]): boolean {
  return layers.some((layer) => layer.scope === 'managed' && hooksFor(tool, [layer]).length > 0);
}

function hooksFor(tool: string, layers: Layer[]): JsonObject[] {
  return layers
    .flatMap(({ values }) => asArray(asObject(values.hooks).PreToolUse).map(asObject))
    .filter(({ matcher }) => matches(asString(matcher), tool))
    .flatMap(({ hooks }) => asArray(hooks).map(asObject));
}

/** A matcher is a list of exact names, or else a regular expression. */
function matches(matcher: string | undefined, tool: string): boolean {
  if (!matcher || matcher === '*') return true;
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/[|, ]+/).includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}
