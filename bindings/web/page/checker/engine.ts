// A checker in a worker. If that breaks down, a new one is given all the files and edits again.
import type { Checker } from "#checker";

/** The bundle of worker.ts, which the builder puts in. */
declare const WORKER_SCRIPT: string;

type Method = Exclude<keyof Checker, "free" | symbol>;

export interface Call {
  method: Method;
  args: unknown[];
}

export type Answer = { value: unknown } | { error: string; isFatal: boolean };

interface Waiting {
  call: Call;
  settle: (answer: Answer) => void;
}

const address = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export class Engine {
  readonly #module: ArrayBuffer;
  #worker: Worker;
  #waiting: Waiting[] = [];
  /** The calls that have made the files what they are. */
  readonly #history: Call[] = [];

  constructor(module: ArrayBuffer) {
    this.#module = module;
    this.#worker = this.#start();
  }

  call<M extends Method>(method: M, ...args: Parameters<Checker[M]>): Promise<ReturnType<Checker[M]>> {
    const call = { method, args };
    return new Promise((resolve, reject) => {
      const settle = (answer: Answer) => {
        if ("error" in answer) {
          reject(new Error(answer.error));
          return;
        }
        if (method === "add" || method === "edit") this.#history.push(call);
        resolve(answer.value as ReturnType<Checker[M]>);
      };
      this.#send({ call, settle });
    });
  }

  /** Calls that are still open are never answered. */
  stop(): void {
    this.#worker.terminate();
  }

  #send(waiting: Waiting): void {
    this.#waiting.push(waiting);
    this.#worker.postMessage(waiting.call);
  }

  #start(): Worker {
    const worker = new Worker(address);
    worker.postMessage(this.#module);
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (worker !== this.#worker) return;
      this.#waiting.shift()?.settle(data);
      if ("error" in data && data.isFatal) this.#restart();
    };
    worker.onerror = ({ message }) => {
      for (const { settle } of this.#waiting.splice(0)) settle({ error: message, isFatal: true });
    };
    return worker;
  }

  #restart(): void {
    const open = this.#waiting.splice(0);
    this.stop();
    this.#worker = this.#start();
    for (const call of this.#history) this.#send({ call, settle: () => undefined });
    for (const waiting of open) this.#send(waiting);
  }
}
