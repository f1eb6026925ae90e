import type { Json } from '../event/json.ts';
import { scanInjection } from '../scan/injection/scan.ts';
import { forEachSlice, textsOf } from '../scan/slices.ts';

/** Whether any text of a tool's definition, its parameters' included, tries to instruct the agent. */
export async function isSuspicious(definition: Json): Promise<boolean> {
  let found = false;
  await forEachSlice(textsOf(definition), ({ text }) => {
    found ||= scanInjection(text).length > 0;
  });
  return found;
}
