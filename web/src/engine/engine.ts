// The page's side of a worker: it queues jobs, cancels them, and replaces a worker that has died.

import moduleAddress from "../../generated/houserule_bg.wasm?url";
import type { Job, Problem } from "./api.ts";
import type { FromWorker, ToWorker } from "./messages.ts";

/** The milliseconds that a worker has to stop a cancelled job. It is under a pause in typing, so no edit waits for it. */
const STOPPING_TIME = 130;
/** The milliseconds that a worker has to take up a new job. Past either time it is replaced. */
const STARTING_TIME = 3000;

export type Outcome<Answer> = { answer: Answer } | { error: Problem };

export interface Watcher<Answer> {
  signal: AbortSignal;
  onProgress?(share: number): void;
  onEarlyAnswer?(answer: Answer): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** The engine, compiled once for all workers. A failed download is tried again by the next job. */
function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compileStreaming(fetch(moduleAddress)).catch((cause) => {
    compiled = undefined;
    throw cause;
  });
  return compiled;
}

function failure(message: string, help: string): { error: Problem } {
  return { error: { message, help: [help], span: null } };
}

export class Engine {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Answers a job once those before it have ended. The outcome of a cancelled job means nothing. */
  run<Answer>(job: Job, watcher: Watcher<Answer> = { signal: new AbortController().signal }): Promise<Outcome<Answer>> {
    const outcome = this.#queue.then(() => this.#runWithRetry(job, watcher));
    this.#queue = outcome;
    return outcome;
  }

  async #runWithRetry<Answer>(job: Job, watcher: Watcher<Answer>): Promise<Outcome<Answer>> {
    const module = await engineModule().catch(() => undefined);
    if (!module) {
      return failure("the simulator could not be loaded", "check your connection, and use a current browser");
    }
    const outcome = (await this.#attempt(job, module, watcher)) ?? (await this.#attempt(job, module, watcher));
    return (
      outcome ?? failure("the simulator stopped unexpectedly", "your work is safe: undo the last edit, or try again")
    );
  }

  /** Gives nothing if the job was cancelled before it began, or if the worker had to be ended. */
  #attempt<Answer>(job: Job, module: WebAssembly.Module, watcher: Watcher<Answer>): Promise<Outcome<Answer> | null> {
    if (watcher.signal.aborted) return Promise.resolve(null);
    const isNew = !this.#worker;
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    const ticket = URL.createObjectURL(new Blob());
    return new Promise((resolve) => {
      const settle = (outcome: Outcome<Answer> | null) => {
        clearTimeout(starting);
        clearTimeout(stopping);
        URL.revokeObjectURL(ticket);
        watcher.signal.removeEventListener("abort", cancel);
        worker.onmessage = worker.onerror = null;
        resolve(outcome);
      };
      const replace = () => {
        worker.terminate();
        this.#worker = undefined;
        settle(null);
      };
      const cancel = () => {
        URL.revokeObjectURL(ticket);
        stopping = setTimeout(replace, STOPPING_TIME);
      };
      // A new worker may be slow to download, and reports its own failure.
      const starting = isNew ? undefined : setTimeout(replace, STARTING_TIME);
      let stopping: ReturnType<typeof setTimeout> | undefined;
      watcher.signal.addEventListener("abort", cancel);
      worker.onerror = replace;
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "started") clearTimeout(starting);
        else if (data.kind === "crashed") replace();
        else if (data.kind === "finished") settle(JSON.parse(data.json));
        else if (watcher.signal.aborted) return;
        else if (data.kind === "early") watcher.onEarlyAnswer?.(JSON.parse(data.json));
        else watcher.onProgress?.(data.share);
      };
      worker.postMessage({ job, module, ticket } satisfies ToWorker);
    });
  }
}
