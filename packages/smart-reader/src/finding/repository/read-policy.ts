// The index is built from the disk, but an answer may depend only on text that `read` delivers. So `read` is asked
// about every file that an answer shows, counts or ranks by. If `read` refuses a file or changes its text, the index is
// corrected, and the answer is discarded and made again. In the next attempt, a refused file counts as empty.
// A "delivery" is what `read` did with a file. A file is "withheld" if `read` refused it or changed its text.
import { plural } from "@pi-lean/core/text";
import { indexFiles } from "./index-files.ts";
import {
	type Delivered,
	deliveryOf,
	filesWhere,
	isWithheld,
	type RepoFile,
	type Repository,
	textOnDisk,
	waitingFiles,
} from "./repository.ts";
import { type TimeBudget, withoutDeadline } from "./time-budget.ts";

/** How many calls of `read` may be pending before the answer waits for them. */
const MAX_UNANSWERED = 64;
/** If at most this many files are new or changed, `read` is asked about them before they are indexed. */
const MAX_ASKED_IN_ADVANCE = 100;
/** Above this, a notice says "over 20 files", since `read` must be asked about each file that is counted. */
const MAX_COUNTED = 20;

export type ReadPolicy = ReturnType<typeof createReadPolicy>;

/** For one question. `askRead` gives a file's text as `read` delivers it, or nothing if `read` refuses. */
export function createReadPolicy(repository: Repository, askRead: (path: string) => Promise<string | undefined>) {
	/** Whether `read` allows each file, so that no file is asked about twice. */
	const replies = new Map<string, Promise<boolean>>();
	const repliesInOrder: Promise<boolean>[] = [];
	/** Deliveries that differ from what the running attempt has used. */
	const mismatches = new Map<string, Delivered>();

	async function ask(path: string, onDisk = textOnDisk(repository, path)): Promise<boolean> {
		if (onDisk === undefined) return false;
		const text = await askRead(path);
		const delivery = (text ?? "") === onDisk ? "as on disk" : text === undefined ? "refused" : "changed";
		const file = repository.files.get(path);
		const expected = file?.stored?.delivery ?? "as on disk";
		// A changed text is always a mismatch, since the index stores its words but not the text itself.
		const isAsExpected =
			delivery === expected && (delivery === "as on disk" || (delivery === "refused" && file?.isCurrent));
		if (!isAsExpected) mismatches.set(path, { text: text ?? "", delivery });
		return delivery !== "refused";
	}

	/** `usedText` is the file's text as the caller has just read it. */
	function allows(path: string, usedText?: string): Promise<boolean> {
		const known = replies.get(path);
		if (known) return known;
		if (repository.delivered.has(path)) return Promise.resolve(deliveryOf(repository, path) !== "refused");
		// A refused file was used as empty, so `read`'s text is compared with the disk instead.
		const reply = ask(path, deliveryOf(repository, path) === "refused" ? undefined : usedText);
		// `isConfirmed` awaits the reply later. An unhandled rejection before then would end the worker.
		reply.catch(() => {});
		replies.set(path, reply);
		repliesInOrder.push(reply);
		return reply;
	}

	/** Asks about the files in order, until `read` has allowed this many. Returns how many it allowed. */
	async function relyOnFirst(paths: readonly string[], count = paths.length): Promise<number> {
		let asked = 0;
		let allowed = 0;
		while (allowed < count && asked < paths.length) {
			const batch = paths.slice(asked, asked + count - allowed);
			asked += batch.length;
			allowed += (await Promise.all(batch.map((path) => allows(path)))).filter(Boolean).length;
		}
		return allowed;
	}

	/** Whether `read` delivered every file that this attempt relied on just as the attempt used it. */
	async function isConfirmed(): Promise<boolean> {
		await Promise.all(repliesInOrder);
		return mismatches.size === 0;
	}

	/** Corrects the index for the mismatches. Returns whether there were any. */
	async function correctIndex(budget: TimeBudget): Promise<boolean> {
		if (await isConfirmed()) return false;
		const files = [...mismatches.keys()].flatMap((path) => repository.files.get(path) ?? []);
		for (const [path, delivered] of mismatches) repository.delivered.set(path, delivered);
		mismatches.clear();
		for (const file of files) file.isCurrent = false;
		await indexFiles(repository, files, withoutDeadline(budget));
		return true;
	}

	return {
		/** Says that the answer depends on a file. It waits only while too many calls of `read` are pending. */
		async relyOn(path: string, usedText?: string): Promise<void> {
			void allows(path, usedText);
			await repliesInOrder.at(-MAX_UNANSWERED);
		},
		relyOnFirst,
		isConfirmed,
		correctIndex,

		/** A notice such as `["3 files not checked yet"]` for files that matched the question, or `[]` if there are none. */
		async gapOf(paths: readonly string[], what: string): Promise<string[]> {
			await relyOnFirst(paths, MAX_COUNTED + 1);
			const count = paths.length > MAX_COUNTED ? `over ${MAX_COUNTED} files` : plural(paths.length, "file");
			return paths.length > 0 ? [`${count} ${what}`] : [];
		},

		/**
		 * Asks about the files that the index lacks, if they are few. With `asksAgain` it also asks about those that the
		 * index has, since the user's extensions may have changed.
		 */
		async askReadInAdvance(asksAgain: boolean, budget: TimeBudget): Promise<void> {
			const waiting = waitingFiles(repository);
			const isWorthAskingAgain = (file: RepoFile) => asksAgain && file.isCurrent && !isWithheld(file);
			const wanted = [
				...(waiting.length <= MAX_ASKED_IN_ADVANCE ? waiting : waiting.filter(isWithheld)),
				...filesWhere(repository, isWorthAskingAgain),
			];
			await relyOnFirst(wanted.map(({ path }) => path));
			await correctIndex(budget);
		},

		/**
		 * The index lacks what `read` withheld earlier, and `read` may allow that by now. So `read` is asked again about
		 * each such file whose text on the disk has something that the question wants.
		 */
		async askAboutWithheld(isWanted: (file: RepoFile, text: string) => boolean, budget: TimeBudget): Promise<void> {
			for (const file of repository.files.values()) {
				if (!isWithheld(file) || replies.has(file.path) || budget.isLate()) continue;
				if (isWanted(file, textOnDisk(repository, file.path) ?? "")) void allows(file.path);
				await repliesInOrder.at(-MAX_UNANSWERED);
			}
		},
	};
}
