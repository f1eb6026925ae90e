const MOST_AT_ONCE = 100;

/** The rows of a list each ask for their own thing. Those that ask together get the answer to one request. */
export function gathered<Key, Answer>(fetchAll: (keys: Key[]) => Promise<Answer>): (key: Key) => Promise<Answer> {
  let open: { keys: Key[]; answer: Promise<Answer> } | undefined;
  return (key) => {
    if (!open || open.keys.length === MOST_AT_ONCE) {
      const keys: Key[] = [];
      const answer = new Promise((resolve) => setTimeout(resolve)).then(() => {
        open = undefined;
        return fetchAll(keys);
      });
      open = { keys, answer };
    }
    open.keys.push(key);
    return open.answer;
  };
}
