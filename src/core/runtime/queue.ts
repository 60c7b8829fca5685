/** Runs tasks in the order they were added, each at once if nothing before it is still waiting. */
export class TaskQueue {
  #last: Promise<unknown> | undefined;

  /** A task that returns a promise holds up the later ones until it settles. */
  add<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    let result: Promise<Result>;
    if (this.#last) {
      result = this.#last.then(task);
    } else {
      try {
        const immediate = task();
        if (!(immediate instanceof Promise)) return Promise.resolve(immediate);
        result = immediate;
      } catch (error) {
        return Promise.reject(error);
      }
    }
    const release = (): void => {
      if (this.#last === last) this.#last = undefined;
    };
    const last = result.then(release, release);
    this.#last = last;
    return result;
  }
}
