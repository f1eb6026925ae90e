// The authorization code flow with the server's one OpenID provider.
import * as openid from 'openid-client';
import { z } from 'zod';
import { GatelogError } from '../../event/error.ts';
import { isPrivateEnough } from '../address.ts';

const TIMEOUT_SECONDS = 10;

export interface ProviderSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  scope?: string;
}

/** What ties a callback to its start. The browser keeps it, so that any replica can finish the flow. */
export const flow = z.object({ state: z.string().min(1), nonce: z.string().min(1), verifier: z.string().min(1) });
export type Flow = z.infer<typeof flow>;

/** A person, as the provider vouches for them. */
export interface Vouched {
  issuer: string;
  subject: string;
  claims: Record<string, unknown>;
}

export class Provider {
  private configuration?: Promise<openid.Configuration>;

  constructor(private readonly settings: ProviderSettings) {
    if (!isPrivateEnough(settings.issuer))
      throw new GatelogError(
        'bad-input',
        'The OIDC issuer is no https:// address.',
        'Plain http is for loopback only.',
      );
  }

  get host(): string {
    return new URL(this.settings.issuer).host;
  }

  /** Asked at first use, so that the server starts while the provider is away. */
  private discover(): Promise<openid.Configuration> {
    const { issuer, clientId, clientSecret } = this.settings;
    const address = new URL(issuer);
    const execute = [openid.enableNonRepudiationChecks];
    if (address.protocol === 'http:') execute.push(openid.allowInsecureRequests);
    const method = clientSecret ? openid.ClientSecretBasic(clientSecret) : openid.None();
    this.configuration ??= openid
      .discovery(address, clientId, undefined, method, { execute, timeout: TIMEOUT_SECONDS })
      .catch((cause) => {
        this.configuration = undefined;
        const hint = 'Try again. If it lasts, check --oidc-issuer.';
        throw new GatelogError('unavailable', 'The identity provider cannot be reached.', hint, { cause });
      });
    return this.configuration;
  }

  async start(callback: string): Promise<{ url: string; flow: Flow }> {
    const [state, nonce, verifier] = [openid.randomState(), openid.randomNonce(), openid.randomPKCECodeVerifier()];
    const url = openid.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: callback,
      scope: this.settings.scope ?? 'openid email profile',
      state,
      nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, flow: { state, nonce, verifier } };
  }

  /** `landed` is the callback's public address, with the provider's query. */
  async finish(landed: URL, { state, nonce, verifier }: Flow): Promise<Vouched> {
    const configuration = await this.discover();
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier, idTokenExpected: true };
    const tokens = await openid.authorizationCodeGrant(configuration, landed, checks);
    const token = tokens.claims() as openid.IDToken;
    const info: Record<string, unknown> = configuration.serverMetadata().userinfo_endpoint
      ? await openid.fetchUserInfo(configuration, tokens.access_token, token.sub)
      : {};
    // An address and the word that it is verified must come from the same answer.
    const { email, email_verified } = info.email_verified === undefined ? token : info;
    return { issuer: token.iss, subject: token.sub, claims: { ...info, ...token, email, email_verified } };
  }
}
