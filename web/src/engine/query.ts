// A question whose answer the page shows, and that a newer form of the question replaces.

import { batch, effect, signal, untracked } from "@preact/signals";
import type { Job, Problem } from "./api.ts";
import type { Engine } from "./engine.ts";

/** In `waiting`, `failed` and `stopped`, any answer that is held is to an earlier job. */
export type Status = "idle" | "waiting" | "rough" | "done" | "failed" | "stopped";

/** A delay is this many times longer after a job was wasted, so that slow typing does not start one at each key. */
const SLOW_TYPING = 3;

export class Query<Answer> {
  readonly status = signal<Status>("idle");
  /** The latest answer, with the job that it answers. */
  readonly latest = signal<{ job: Job; answer: Answer } | null>(null);
  readonly error = signal<Problem | null>(null);
  readonly progress = signal(0);
  readonly #engine: Engine;
  #job: Job | null = null;
  #running = new AbortController();
  /** Whether the engine has given no answer to the last job that it was sent. */
  #isUnanswered = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get answer(): Answer | undefined {
    return this.latest.value?.answer;
  }

  get isCurrent(): boolean {
    return this.status.value === "rough" || this.status.value === "done";
  }

  get isBusy(): boolean {
    return this.status.value === "rough" || this.status.value === "waiting";
  }

  /** Asks again whenever the job changes, once it has rested for `delay` milliseconds. No job clears the answer. */
  follow(job: () => Job | null, delay = 0): this {
    effect(() => {
      const next = job();
      if (isSameJob(next, this.#job)) return;
      const pause = this.#isUnanswered ? delay * SLOW_TYPING : delay;
      untracked(() => (next ? this.ask(next, this.#job ? pause : 0) : this.clear()));
    });
    return this;
  }

  /** Cancels the job before this one at once. */
  ask(job: Job, delay = 0) {
    this.#begin(job, "waiting");
    const { signal } = this.#running;
    const take = (answer: Answer, status: Status) =>
      batch(() => {
        this.#isUnanswered = false;
        this.latest.value = { job, answer };
        this.status.value = status;
      });
    setTimeout(async () => {
      if (signal.aborted) return;
      this.#isUnanswered = true;
      const outcome = await this.#engine.run<Answer>(job, {
        signal,
        onEarlyAnswer: (answer) => take(answer, "rough"),
        onProgress: (share) => {
          this.progress.value = share;
        },
      });
      if (signal.aborted) return;
      if ("answer" in outcome) return take(outcome.answer, "done");
      this.#isUnanswered = false;
      batch(() => {
        this.error.value = outcome.error;
        this.status.value = "failed";
      });
    }, delay);
  }

  retry() {
    if (this.#job) this.ask(this.#job);
  }

  stop() {
    this.#begin(this.#job, "stopped");
  }

  clear() {
    this.#begin(null, "idle");
    this.latest.value = null;
  }

  #begin(job: Job | null, status: Status) {
    this.#running.abort();
    this.#running = new AbortController();
    this.#job = job;
    batch(() => {
      this.status.value = status;
      this.error.value = null;
      this.progress.value = 0;
    });
  }
}

export function isSameJob(one: Job | null, other: Job | null): boolean {
  if (!one || !other) return one === other;
  const names = Object.keys(one.files);
  return (
    JSON.stringify(one.request) === JSON.stringify(other.request) &&
    names.length === Object.keys(other.files).length &&
    names.every((name) => one.files[name] === other.files[name])
  );
}
