import { expect, it } from 'vitest';
import { startIdentityProvider } from '../support/identity-provider.ts';
import { newTeam, startServer } from '../support/team.ts';
import { Client } from '../support/team-client.ts';
import { onBothDatabases } from '../support/team-databases.ts';

/** Follows the provider's redirects as a new browser would, up to the callback. */
async function visit(address: string) {
  const jar = new Map<string, string>();
  let url = new URL(address);
  for (let hops = 0; hops < 6 && !url.pathname.endsWith('/callback'); hops++) {
    const response = await fetch(url, { redirect: 'manual', headers: { cookie: [...jar.values()].join('; ') } });
    for (const cookie of response.headers.getSetCookie())
      jar.set(cookie.split('=')[0] as string, cookie.split(';')[0] as string);
    url = new URL(response.headers.get('location') as string, url);
  }
  return url;
}

onBothDatabases((newDatabase) => {
  async function setUp() {
    const [database, idp] = [await newDatabase(), await startIdentityProvider()];
    const server = await startServer(database, { oidc: idp.settings });
    const replica = await startServer(database, { oidc: idp.settings, url: server.url });
    idp.register(server.url);
    const team = await newTeam(server);

    async function begin(person: typeof idp.person, wish = {}) {
      idp.person = person;
      const browser = new Client(server.url);
      const landed = await visit((await browser.must('post', '/oidc/start', wish)).url);
      return { landed, cookie: browser.headers.cookie as string };
    }
    /** Always on the replica that did not begin it. */
    async function land({ landed, cookie }: { landed: URL; cookie: string }) {
      const address = `http://127.0.0.1:${replica.port}${landed.pathname}${landed.search}`;
      const { headers } = await fetch(address, { redirect: 'manual', headers: { cookie } });
      const session = headers.getSetCookie().find((each) => each.startsWith('gatelog_team=')) ?? '';
      const caller = await new Client(server.url, { cookie: session.split(';')[0] as string }).call('get', '/caller');
      return caller.status === 200 ? caller.body : headers.get('location');
    }
    const signIn = async (person: typeof idp.person, wish = {}) => land(await begin(person, wish));
    const invite = (email: string) => team.owner.must('post', '/members', { email, role: 'reviewer' });
    return { server, team, begin, land, signIn, invite };
  }
  const verified = (sub: string, email: string) => ({ sub, email, email_verified: true });
  const REFUSED = '/?failed=not-permitted';

  it('joins by an invitation, once, and is then known by subject alone', async () => {
    const { signIn, invite, server } = await setUp();
    const { member, token } = await invite('ada@example.com');
    expect(await signIn(verified('ada', 'ada@example.com'))).toBe(REFUSED);
    expect(await signIn({ sub: 'ada' }, { invitation: token })).toMatchObject({ actor: member });
    expect(await signIn({ sub: 'eve' }, { invitation: token })).toBe('/?failed=unknown-caller');
    expect(await signIn(verified('eve', 'ada@example.com'))).toBe(REFUSED);
    expect(await signIn({ sub: 'ada' }, { invitation: (await invite('b@example.com')).token })).toBe(
      '/?failed=conflict',
    );
    await newTeam(server, 'Other');
    expect(await signIn(verified('ada', 'renamed@example.com'))).toMatchObject({ actor: member, place: 'Acme' });
    expect(await signIn({ sub: 'ada' }, { workspace: 'other' })).toBe(REFUSED);
  });

  it("joins by an owner's rule, but not with an unverified or taken address, or after removal", async () => {
    const { signIn, team } = await setUp();
    const joinRules = [
      { claim: 'groups', value: 'release', role: 'reviewer' },
      { claim: 'domain', value: 'Example.com', role: 'viewer' },
    ];
    await team.owner.must('put', '/settings', { joinRules });
    expect(await signIn({ sub: 'a', email: 'a@example.com', email_verified: false })).toBe(REFUSED);
    expect(await signIn(verified('a', 'a@not-example.com'))).toBe(REFUSED);
    expect(await signIn(verified('a', 'owner1@example.com'))).toBe(REFUSED);
    expect(await signIn(verified('a', 'A@example.com'))).toMatchObject({ permissions: ['read'] });
    const grouped = { sub: 'b', groups: ['release'], email: 'unverified@example.com' };
    const { actor, permissions } = await signIn(grouped);
    expect(permissions).toContain('decide');
    expect((await team.owner.get('/members')).members).toContainEqual(
      expect.objectContaining({ id: actor, email: null }),
    );
    await team.owner.must('delete', `/members/${actor}`);
    expect(await signIn(grouped)).toBe(REFUSED);
  });

  it("refuses a callback without this browser's state, nonce and verifier, or a second time", async () => {
    const { begin, land, signIn, invite } = await setUp();
    await signIn({ sub: 'ada' }, { invitation: (await invite('ada@example.com')).token });
    for (const part of ['state', 'nonce', 'verifier', 'gatelog_flow']) {
      const { landed, cookie } = await begin({ sub: 'ada' });
      const changed = cookie.replace(new RegExp(`${part}(%22%3A%22|=)`), '$&x');
      expect(await land({ landed, cookie: changed }), part).toBe('/?failed=provider');
    }
    const flow = await begin({ sub: 'ada' });
    expect(await land(flow)).toMatchObject({ place: 'Acme' });
    expect(await land(flow)).toBe('/?failed=provider');
  });
});
