// biome-ignore lint/suspicious/noExplicitAny: tests look into answers freely
type Loose = any;

/** Calls a team server's API as one caller, and keeps the cookie that it is given. */
export class Client {
  constructor(
    public url: string,
    readonly headers: Record<string, string> = {},
  ) {}

  async call(method: string, path: string, body?: unknown): Promise<{ status: number; body: Loose }> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method: method.toUpperCase(),
      headers: { ...this.headers, 'content-type': 'application/json' },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: AbortSignal.timeout(30_000),
    });
    const [cookie] = response.headers.getSetCookie();
    if (cookie) this.headers.cookie = cookie.split(';')[0] as string;
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return { status: response.status, body: await (isJson ? response.json() : response.body?.cancel()) };
  }

  /** The answer to a call that must succeed. */
  async must(method: string, path: string, body?: unknown): Promise<Loose> {
    const answer = await this.call(method, path, body);
    if (answer.status !== 200) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  get(path: string): Promise<Loose> {
    return this.must('get', path);
  }
}
