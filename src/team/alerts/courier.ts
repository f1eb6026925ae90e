import { messageOf } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import type { Store } from '../store/store.ts';
import { workspaceById } from '../workspace.ts';
import type { Alert } from './queue.ts';

const LOOK_MS = 1000;
const SEND_MS = 10_000;
const AT_ONCE = 20;
/** The pause doubles each time, so the last attempt comes about two hours after the first. */
const FIRST_PAUSE_MS = 60_000;
const MAX_ATTEMPTS = 8;

export interface Mail {
  /** `smtps://user:password@host`, or `smtp://…` for STARTTLS. */
  url: string;
  from: string;
}

export interface Post {
  store: Store;
  /** The server's own address, for links. */
  url: string;
  mail?: Mail;
  tried(result: 'sent' | 'failed'): void;
}

type Addressed = Alert & { workspace: string; url: string };

/** Chat services read `<…>` as a mention or a link, and a device chooses some of these words. */
const inert = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** A redirect counts as a failure: it would send the alert where no owner chose. */
async function postWebhook(webhook: string, { kind, workspace, text, url }: Addressed): Promise<void> {
  const body = JSON.stringify({ kind, workspace, url, text: `${inert(text)} ${url}` });
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(webhook, {
    method: 'POST',
    headers,
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(SEND_MS),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`the webhook answered ${response.status}`);
}

async function sendMail(
  { url: server, from }: Mail,
  to: string,
  { workspace, title, text, url }: Addressed,
): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const limits = { connectionTimeout: SEND_MS, greetingTimeout: SEND_MS, socketTimeout: SEND_MS };
  // A password never travels in the clear.
  const transport = createTransport({ url: server, requireTLS: new URL(server).password !== '', ...limits });
  await transport.sendMail({
    from,
    to: { name: '', address: to },
    subject: `Gatelog, ${workspace}: ${title}`,
    text: `${text}\n\n${url}\n`,
  });
}

/** Sends the alerts that are due. Each is claimed first, so that of many replicas only one sends it. */
export async function sendDue({ store: { db }, url, mail, tried }: Post): Promise<void> {
  const due = await db
    .selectFrom('alerts')
    .selectAll()
    .where('due', '<=', Date.now())
    .orderBy('id')
    .limit(AT_ONCE)
    .execute();
  const sending = due.map(async ({ id, workspace, recipient, message, attempts }) => {
    const claim = { attempts: attempts + 1, due: Date.now() + FIRST_PAUSE_MS * 2 ** attempts };
    const claiming = db.updateTable('alerts').set(claim).where('id', '=', id).where('attempts', '=', attempts);
    if (!(await claiming.returning('id').executeTakeFirst())) return;
    const { name, settings } = await workspaceById(db, workspace);
    const alert: Alert = JSON.parse(message);
    const addressed = { ...alert, workspace: name, url: url + alert.path };
    const delivery =
      recipient === null
        ? settings.webhook && postWebhook(settings.webhook, addressed)
        : mail && sendMail(mail, recipient, addressed);
    try {
      if (delivery) await delivery.then(() => tried('sent'));
    } catch (error) {
      tried('failed');
      console.error(plain(`An alert for ${name} was not sent: ${messageOf(error)}`));
      if (claim.attempts < MAX_ATTEMPTS) return;
    }
    await db.deleteFrom('alerts').where('id', '=', id).execute();
  });
  await Promise.allSettled(sending);
}

/** Gives the way to stop, which waits for what is being sent. */
export function startCourier(post: Post): () => Promise<void> {
  let round: Promise<void> | undefined;
  const timer = setInterval(() => {
    // While the database is away, the alerts wait in it.
    round ??= sendDue(post)
      .catch(() => undefined)
      .then(() => (round = undefined));
  }, LOOK_MS).unref();
  return async () => {
    clearInterval(timer);
    await round;
  };
}
