import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import OidcProvider from 'oidc-provider';
import { onTestFinished } from 'vitest';
import type { ProviderSettings } from '../../src/team/access/oidc.ts';

const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

export interface IdentityProvider {
  settings: ProviderSettings;
  /** Whoever comes to the provider next is this person. */
  person: { sub: string } & Record<string, unknown>;
  /** Registers the server, once its address is known. */
  register(url: string): void;
}

/** `oidc-provider` on loopback, for the running test. It asks for no password. */
export async function startIdentityProvider(): Promise<IdentityProvider> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const settings = { issuer, clientId: 'gatelog', clientSecret: randomUUID() };

  function register(url: string): void {
    const redirect_uris = [`${url}/api/v1/oidc/callback`];
    const provider = new OidcProvider(issuer, {
      clients: [{ client_id: settings.clientId, client_secret: settings.clientSecret, redirect_uris }],
      jwks: { keys: [KEY] },
      cookies: { keys: [randomUUID()] },
      pkce: { required: () => true },
      claims: { email: ['email', 'email_verified'], profile: ['name', 'groups'] },
      features: { devInteractions: { enabled: false } },
      ttl: { Interaction: 60, Session: 60, Grant: 60, AccessToken: 60, IdToken: 60 },
      findAccount: (_, accountId) => ({ accountId, claims: () => own.person }),
    });
    const answer = provider.callback();
    server.on('request', async (request, response) => {
      if (!request.url?.startsWith('/interaction/')) return answer(request, response);
      const accountId = own.person.sub;
      const grant = new provider.Grant({ accountId, clientId: settings.clientId });
      grant.addOIDCScope('openid email profile');
      await provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    });
  }
  const own: IdentityProvider = { settings, person: { sub: 'nobody' }, register };
  return own;
}
