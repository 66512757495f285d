export { connectToHost, connectToWorker, type WorkerConnection } from "./connection.ts";
export { startQuietWorker } from "./start-quiet-worker.ts";
