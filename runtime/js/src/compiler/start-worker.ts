// A worker is made from its script's text, so that it needs nothing of a bundler or a server.
import type { Job, Message } from "./job.js";

export interface CompilerWorker {
  /** A worker that fails gives a message with an error. */
  listen(listener: (message: Message) => void): void;
  post(job: Job, moved: ArrayBuffer[]): void;
  stop(): void;
}

function startInPage(script: string): CompilerWorker {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url);
  return {
    listen(listener) {
      worker.onmessage = ({ data }: MessageEvent<Message>) => {
        listener(data);
      };
      worker.onerror = ({ message }) => {
        listener({ error: message || "no worker could start; allow `worker-src blob:`" });
      };
    },
    post: (job, moved) => {
      worker.postMessage(job, moved);
    },
    stop() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

function startInNode(script: string): CompilerWorker {
  // Unlike an import, this call means nothing to a page's bundler.
  const threads = process.getBuiltinModule("node:worker_threads");
  const worker = new threads.Worker(script, { eval: true, execArgv: [] });
  return {
    listen(listener) {
      worker.on("message", listener).on("error", ({ message }) => {
        listener({ error: message });
      });
    },
    post: (job, moved) => {
      worker.postMessage(job, moved);
    },
    stop: () => void worker.terminate(),
  };
}

export function startWorker(script: string): CompilerWorker {
  return "Worker" in globalThis ? startInPage(script) : startInNode(script);
}
