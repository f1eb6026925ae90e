import { asObject, asText } from '../../event/json.ts';
import { openLedger } from '../../ledger/open.ts';
import { print, styled } from '../output.ts';
import { MOVES, type Move } from './script.ts';
import type { Stage } from './stage.ts';

const firstSentences = (text: string): string =>
  text
    .split(/(?<=\.) /)
    .slice(0, 2)
    .join(' ');

function tell(mark: string, say: string, answer?: string): void {
  print(`  ${mark} ${say}`, ...(answer ? [styled('dim', `      ${firstSentences(answer)}`)] : []));
}

async function playMove(stage: Stage, move: Move, id: string): Promise<void> {
  if ('prompt' in move) {
    await stage.hook('UserPromptSubmit', { prompt: move.prompt });
    return tell(styled('bold', 'person '), move.say);
  }
  if ('reply' in move) {
    const { decision, reason } = await stage.hook('Stop', { last_assistant_message: move.reply });
    return tell(decision ? styled('red', 'blocked') : styled('bold', 'agent  '), move.say, asText(reason));
  }
  const call = { tool_name: move.tool, tool_input: move.input, tool_use_id: id };
  const answer = asObject((await stage.hook('PreToolUse', call)).hookSpecificOutput);
  const [refusal, context] = [asText(answer.permissionDecisionReason), asText(answer.additionalContext)];
  if (!refusal) await stage.hook('PostToolUse', { ...call, tool_response: move.output });
  await stage.hook('PostToolBatch', { tool_calls: [call] });
  const mark = refusal ? styled('red', 'stopped') : context ? styled('yellow', 'flagged') : styled('green', 'passed ');
  tell(mark, move.say, refusal ?? context);
}

async function showCommand(stage: Stage, title: string, ...args: string[]): Promise<void> {
  const output = await stage.gatelog(...args);
  print('', `${styled('bold', title)}  ${styled('dim', `gatelog ${args.join(' ')}`)}`, output.replace(/^/gm, '  '));
}

export async function playSession(stage: Stage): Promise<void> {
  print(styled('bold', 'Guard: a scripted session, through the real relay and daemon. No call really runs.'));
  await stage.hook('SessionStart', { source: 'startup' });
  for (const [at, move] of MOVES.entries()) await playMove(stage, move, `call_${at}`);
  await stage.hook('SessionEnd', { reason: 'other' });
  await stage.gatelog('stop');
  await showCommand(stage, 'Record: every event is sealed.', 'show');
  await showCommand(stage, 'Verify: anyone can check the log.', 'verify');
}

export async function playTampering(stage: Stage): Promise<void> {
  const { db } = openLedger(stage.home);
  db.run(`UPDATE records SET body = replace(body, '"wall"', '"pass"'), decision = 'pass' WHERE decision = 'wall'`);
  db.close();
  await showCommand(stage, 'Now someone edits the database to hide what was stopped.', 'verify');
}
