import type { Call, Result } from '../../event/call.ts';
import type { Event } from '../../event/event.ts';
import type { Decider, Settle } from '../../session/decider.ts';
import { noteEnd, noteStart } from './activity.ts';
import { type News, noteNews } from './background.ts';
import { noteGitCalls } from './git-calls.ts';
import { notePrompt } from './prompt.ts';
import { noteRuns } from './runs.ts';
import { machineAt, remembering, type Scene, type World } from './world.ts';

async function afterCall(call: Call, result: Result, scene: Scene): Promise<Settle> {
  const { world } = scene;
  const shown = result.text ?? '';
  const output = (call.action.kind === 'shell' && result.fullOutputPath && world.read(result.fullOutputPath)) || shown;
  const noteWrites = noteEnd(call, result, scene);
  const noteGit = noteGitCalls(result, output, scene);
  const noteChecks = await noteRuns(call, result, output, scene);
  const concerns: News['concerns'] = ({ task, log }) =>
    (task !== undefined && JSON.stringify(call.request).includes(task)) ||
    scene.analysis.effects.some((effect) => effect.kind === 'read' && scene.digest(effect.path) === log);
  const noteLook = noteNews({ concerns, output: () => output, ended: false }, scene);
  return (turn) => {
    noteWrites(turn);
    noteGit(turn);
    const looked = noteLook?.(turn);
    return noteChecks(turn) ?? looked;
  };
}

/** Gathers evidence as the session goes, and judges the claims of each final message on it. */
export function claimsIn(worldAt: (event: Event) => World): Decider {
  return async (situation) => {
    const { event } = situation;
    const scene = { ...situation, digest: remembering(situation.digest), world: worldAt(event) };
    switch (event.type) {
      case 'prompt.submitted':
        return notePrompt;
      case 'tool.requested':
        return noteStart(event.call, scene);
      case 'tool.completed':
      case 'tool.failed':
        return afterCall(event.call, event.result, scene);
      case 'task.notified': {
        const concerns: News['concerns'] = ({ call, task }) =>
          (call !== undefined && call === event.call) || (task !== undefined && task === event.task);
        const output = (): string => (event.outputPath && scene.world.read(event.outputPath)) ?? '';
        return noteNews({ concerns, output, ended: event.status !== undefined, exitCode: event.exitCode }, scene);
      }
      case 'subagent.finished':
      case 'reply.finished':
        // The host's own helpers, such as the one that sums up for compaction, have no type and claim nothing.
        if (event.type === 'subagent.finished' && !event.agentType) return undefined;
        return (await import('./at-stop.ts')).judgeReply(event.text, scene);
      default:
        return undefined;
    }
  };
}

export const claims: Decider = claimsIn(machineAt);
