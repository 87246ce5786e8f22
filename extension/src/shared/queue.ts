/**
 * Returns a function that runs tasks one at a time, in order. The host answers
 * calls concurrently, so those whose order matters go through one of these.
 */
export function queue(): <T>(task: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {}); // the caller gets the failure; the next task need not
    return result;
  };
}
