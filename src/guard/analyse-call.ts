import { resolve } from 'node:path';
import type { Action, Call } from '../event/call.ts';
import type { Analysis } from '../event/effect.ts';
import type { Policy } from '../policy/policy.ts';
import type { Place } from '../session/place.ts';
import { analyseCommand } from '../shell/analyse.ts';
import { tagsOf } from './tags.ts';

function analyseAction(action: Action, cwd: string, place: Place): Analysis {
  if (action.kind === 'shell') return analyseCommand(action.command, resolve(cwd, action.cwd ?? ''));
  const analysis: Analysis = { statements: [], effects: [] };
  if (action.kind === 'fetch') {
    const host = URL.canParse(action.url) ? new URL(action.url).hostname : undefined;
    analysis.effects.push({ kind: 'send', host, url: action.url, carries: false });
  }
  for (const { access, path } of action.kind === 'files' ? action.files : []) {
    const kind = access === 'list' ? 'name' : access;
    analysis.effects.push({ kind, path: resolve(cwd, path.replace(/^~(?=\/|$)/, place.userHome)) });
  }
  return analysis;
}

/** What a call would do. */
export function analyseCall(call: Call, cwd: string, place: Place, policy: Policy): Analysis {
  const analysis = analyseAction(call.action, cwd, place);
  return { ...analysis, tags: tagsOf(call, analysis.effects, policy) };
}
