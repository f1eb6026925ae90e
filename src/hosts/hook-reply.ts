import type { JsonObject } from '../event/json.ts';

function ifAny(members: JsonObject): JsonObject | undefined {
  return Object.values(members).some((value) => value !== undefined) ? members : undefined;
}

/** A reply in the envelope that the hosts share. Undefined if no member has a value. */
export function hookReply(eventName: string, general: JsonObject, forEvent: JsonObject): JsonObject | undefined {
  const specific = ifAny(forEvent);
  return ifAny({ ...general, hookSpecificOutput: specific && { hookEventName: eventName, ...specific } });
}
