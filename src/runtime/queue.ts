/** Runs tasks in the order they were added, each the moment that nothing before it is at work. */
export interface TaskQueue {
  /** Those that are at work or waiting. */
  readonly tasks: ReadonlySet<unknown>;
  /** `done` is called as the task ends, before the next one starts and before its result is heard of. */
  add<Result>(task: () => Result | Promise<Result>, done?: () => void): Promise<Result>;
  /** While it is held, no task starts. */
  hold(held: boolean): void;
}

export function createQueue(): TaskQueue {
  const tasks = new Set<() => void>();
  let working = false;
  let held = false;

  function drain(): void {
    if (!tasks.size) return;
    for (const start of tasks) {
      if (working || held) return;
      start();
    }
  }

  return {
    tasks,
    add: (task, done) =>
      new Promise((resolve, reject) => {
        function finish<Outcome>(settle: (outcome: Outcome) => void, outcome: Outcome): void {
          tasks.delete(start);
          working = false;
          done?.();
          settle(outcome);
        }
        function start(): void {
          working = true;
          try {
            const result = task();
            if (!(result instanceof Promise)) return finish(resolve, result);
            result.then(
              (value) => (finish(resolve, value), drain()),
              (error: unknown) => (finish(reject, error), drain()),
            );
          } catch (error) {
            finish(reject, error);
          }
        }
        tasks.add(start);
        drain();
      }),
    hold(isHeld) {
      held = isHeld;
      drain();
    },
  };
}
