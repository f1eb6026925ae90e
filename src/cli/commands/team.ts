import { type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { email, invitationLink, label } from '../../api/team/schemas.ts';
import { GatelogError } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import { readText } from '../../system/files.ts';
import { keysOf, summariesOf } from '../../team/access/devices.ts';
import { assignKey, createKey, revokeKey } from '../../team/access/keys.ts';
import { type Invitation, invite, membersOf } from '../../team/access/members.ts';
import { foundWorkspace } from '../../team/found-workspace.ts';
import { OPERATOR } from '../../team/logs/seal.ts';
import { currentPolicy, savePolicy } from '../../team/policy/versions.ts';
import { openStore } from '../../team/store/open.ts';
import type { Store } from '../../team/store/store.ts';
import { ROLES, type Role } from '../../team/store/tables.ts';
import { findWorkspace, type Workspace } from '../../team/workspace.ts';
import { jsonOption } from '../options.ts';
import { jsonLine, localTime, print, printAll, printJson, table } from '../output.ts';
import { DEFAULT_PORT, databaseOf, databaseOption, urlOption } from '../team-options.ts';
import { defineLeave } from './team-leave.ts';

interface Options {
  json?: boolean;
  url?: string;
  workspace?: string;
  email?: string;
  member?: string;
  role: Role;
  guard?: string[];
}

type Work = (store: Store, argument: string, options: Options) => Promise<void>;

const parsed =
  (schema: z.ZodString) =>
  (text: string): string => {
    const { data, error } = schema.safeParse(text);
    if (data === undefined) throw new InvalidArgumentError(`${error?.issues[0]?.message}.`);
    return data;
  };

async function chosen({ db }: Store, name?: string): Promise<Workspace> {
  const workspace = await findWorkspace(db, name);
  if (workspace) return workspace;
  throw new GatelogError(
    'not-found',
    'The database has no such workspace.',
    'Check --database, or make one with `gatelog team init NAME`.',
  );
}

function showInvitation(workspace: Workspace, { member, token }: Invitation, { json, url }: Options): void {
  const link = invitationLink(url ?? `http://localhost:${DEFAULT_PORT}`, token);
  if (json) printJson({ workspace: workspace.name, member, token, invitation: link });
  else
    print(`This invitation to ${plain(workspace.name)} works once, within a week, while \`gatelog serve\` runs:`, link);
}

const init: Work = async (store, name, options) => {
  const made = await foundWorkspace(store, name, options.email);
  showInvitation(made.workspace, made, options);
};

const inviteOne: Work = async (store, email, options) => {
  const workspace = await chosen(store, options.workspace);
  const given = { email, role: options.role, guards: options.guard ?? [] };
  showInvitation(workspace, await invite(store, workspace.id, given, OPERATOR), options);
};

const policy: Work = async (store, file, options) => {
  const { id } = await chosen(store, options.workspace);
  const given = file ? readText(file) : undefined;
  if (file && given === undefined) throw new GatelogError('not-found', `There is no file ${file}.`, 'Check the path.');
  if (given !== undefined) await savePolicy(store, id, { text: given }, OPERATOR);
  const { version, text } = await currentPolicy(store.db, id);
  if (options.json) printJson({ version, text });
  else print(...(file ? [`Saved as version ${version}.`] : text.trimEnd().split(/\r?\n/).map(plain)));
};

const create: Work = async (store, name, { workspace, member, json }) => {
  const made = await createKey(store, (await chosen(store, workspace)).id, { name, member: member ?? null }, OPERATOR);
  if (json) return printJson(made);
  if (made.member === null) {
    print(
      "This key is nobody's, as for CI or a shared machine: a reviewer who uses it can approve their own crossings.",
      `If it is for a person, run \`gatelog team key assign ${made.id} --member EMAIL\`.`,
      '',
    );
  }
  print('Give this key to `gatelog join` on one device. It is not shown again.', made.key);
};

const assign: Work = async (store, id, { workspace, member = '', json }) => {
  await assignKey(store, (await chosen(store, workspace)).id, id, member, OPERATOR);
  if (json) printJson({ id, assigned: true });
  else print(`Key ${plain(id)} belongs to ${plain(member)}.`);
};

const list: Work = async (store, _, { workspace, json }) => {
  const { id: within } = await chosen(store, workspace);
  const devices = await summariesOf(store.db, await keysOf(store.db, within).orderBy('created').execute());
  const emails = new Map((await membersOf(store.db, within)).map(({ id, email }) => [id, email]));
  const rows = devices.map(({ id, name, member, records, last, revoked }) => [
    id,
    plain(name),
    member === null ? 'nobody' : plain(emails.get(member) ?? member),
    String(records),
    last ? localTime(last) : '',
    revoked ? 'revoked' : '',
  ]);
  await printAll(json ? devices.map(jsonLine) : table(['KEY', 'NAME', 'MEMBER', 'RECORDS', 'LAST RECORD', ''], rows));
};

const revoke: Work = async (store, id, { workspace, json }) => {
  await revokeKey(store, (await chosen(store, workspace)).id, id, OPERATOR);
  if (json) printJson({ id, revoked: true });
  else print(`Key ${plain(id)} is revoked.`);
};

function onDatabase(command: Command, description: string, work: Work): Command {
  if (work !== init) command.option('--workspace <name>', 'needed where the database has several');
  return command
    .description(description)
    .addOption(databaseOption())
    .addOption(jsonOption())
    .action(async () => {
      const store = await openStore(databaseOf(command));
      await work(store, command.processedArgs[0] ?? '', command.opts()).finally(() => store.close());
    });
}

export function define(command: Command): void {
  command.description("manage a team server's workspaces, members, keys and policy");
  onDatabase(command.command('init'), "make a workspace, and its first owner's invitation", init)
    .argument('<name>', "the workspace's name", parsed(label))
    .option('--email <address>', "the owner's; else they give it themselves", parsed(email))
    .addOption(urlOption());
  onDatabase(command.command('invite'), 'invite someone, or let a member choose a new password', inviteOne)
    .argument('<email>', 'their address', parsed(email))
    .addOption(new Option('--role <role>', 'their standing').choices(ROLES).default('viewer'))
    .option('--guard <roles...>', 'the roles of theirs that boundaries name')
    .addOption(urlOption());
  onDatabase(command.command('policy [file]'), "print the team's policy, or save a file as its next version", policy);
  defineLeave(command.command('leave'));
  const key = command.command('key').description('make, assign, list and revoke device keys');
  onDatabase(key.command('create'), 'make a key for one device', create)
    .argument('<name>', "the device's name", parsed(label))
    .option('--member <email>', 'whose device it is, so that they cannot approve its crossings');
  onDatabase(key.command('assign <id>'), "say whose a key's device is", assign).requiredOption(
    '--member <email>',
    'they cannot approve its crossings',
  );
  onDatabase(key.command('list'), 'list the keys', list);
  onDatabase(key.command('revoke <id>'), 'revoke a key', revoke);
}
