import { expect, it } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import { expectVerified } from '../support/expectations.ts';
import { installedEntry, readReply } from '../support/installed-hook.ts';
import type { Machine } from '../support/machine.ts';
import { capturedPayloads, type Payload } from '../support/payloads.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';

/** An event that `init` does not subscribe to still arrives if the person wires it up by hand. */
async function deliver(machine: Machine, payload: Payload) {
  const event = payload.hook_event_name;
  if (installedEntry(machine.settings(), event)) return machine.hook(payload);
  return readReply(await machine.gatelog(['hook', 'claude-code'], { input: JSON.stringify(payload) }), event);
}

const EVENTS_BY_TYPE = {
  'session.started': ['SessionStart'],
  'session.ended': ['SessionEnd'],
  'tool.requested': ['PreToolUse', 'PreSkillShellCommand'],
  'tool.completed': ['PostToolUse'],
  'tool.failed': ['PostToolUseFailure'],
  'subagent.started': ['SubagentStart'],
  'subagent.finished': ['SubagentStop'],
  'reply.finished': ['Stop'],
  'reply.failed': ['StopFailure'],
  'compaction.started': ['PreCompact'],
  'compaction.finished': ['PostCompact'],
  'settings.changed': ['ConfigChange'],
};

it('accepts and seals every payload captured from Claude Code', async () => {
  const machine = await connectedMachine();
  await startDaemon(machine);
  const payloads = capturedPayloads('claude-code');
  for (const payload of payloads) {
    const { status, stderr, decision } = await deliver(machine, payload);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    // A stop may be sent back for a claim that the session does not bear out.
    if (payload.hook_event_name !== 'Stop') expect(decision, JSON.stringify(payload)).toBeUndefined();
  }

  const records = (await machine.records()).filter(({ session }) => session !== 'warm-up');
  const sent = (...events: string[]) => payloads.filter(({ hook_event_name }) => events.includes(hook_event_name));
  for (const [type, events] of Object.entries(EVENTS_BY_TYPE)) {
    const expected = sent(...events).map(({ session_id, tool_use_id }) => [session_id, tool_use_id]);
    expect(
      ofType(records, type).map(({ session, call }) => [session, call]),
      type,
    ).toEqual(expected);
  }
  const prompts = sent('UserPromptSubmit');
  const reports = prompts.filter(({ prompt }) => String(prompt).startsWith('<task-notification>'));
  expect(ofType(records, 'task.notified')).toHaveLength(reports.length);
  expect(ofType(records, 'prompt.submitted')).toHaveLength(prompts.length - reports.length);
  expect(ofType(records, 'gap')).toEqual([]);
  await expectVerified(machine);
});

it('accepts events, tools and fields that it has never seen', async () => {
  const machine = await connectedMachine();
  const session = machine.session();
  const payloads = [
    session.event('Teleported', { to: { planet: 'Mars' } }),
    session.request('Teleport', { to: ['Mars'] }),
    session.bash('ls', { novelty: { nested: [null] }, effort: 7 }),
  ];
  for (const payload of payloads) expect(await deliver(machine, payload)).toMatchObject({ status: 0, stdout: '' });
  expect(await machine.records('--session', session.id)).toMatchObject([
    { type: 'host.event', name: 'Teleported' },
    { type: 'tool.requested', tool: 'Teleport', class: 'other' },
    { type: 'tool.requested', tool: 'Bash', class: 'shell' },
  ]);
});
