// How impact mode judges a method's uses by their receivers. Each line says in a comment what is expected of it.
import { expect, test } from "vitest";
import { blocksReads, impact, start } from "./setup.ts";

const MARKS = { direct: "yes", "same name only": "maybe", "another symbol of this name": "no" };

/** For each `file:line` under one of the three headings, its mark. */
function marksIn(text) {
	const marks = {};
	let mark: string | undefined;
	let file = "";
	for (const line of text.split("\n")) {
		if (line.startsWith("[")) mark = MARKS[/^\[([a-z ]+):/.exec(line)?.[1]];
		else if (!line.startsWith(" ")) [file] = line.split(":");
		const ranges = /^ +(\d+): |^[^ []+:([\d,-]+)$/.exec(line)?.slice(1).join("").split(",") ?? [];
		for (const [first, last = first] of mark ? ranges.map((range) => range.split("-").map(Number)) : [])
			for (let number = first; number <= last; number++) marks[`${file}:${number}`] = mark;
	}
	return marks;
}

const expectedIn = (files) =>
	Object.fromEntries(
		Object.entries(files).flatMap(([path, text]) =>
			text.split("\n").flatMap((line, index) => {
				const mark = /(?:\/\/|#) (yes|maybe|no)$/.exec(line)?.[1];
				return mark ? [[`${path}:${index + 1}`, mark]] : [];
			}),
		),
	);

const PROJECTS = {
	TypeScript: {
		"job.ts": `export class Job {
  private controller = new AbortController();
  stop() { // yes
    this.controller.stop(); // no
  }
  end() { this.stop(); } // yes
}
export class Timer { stop() {} } // no
export const make = async () => new Job();`,
		"index.ts": 'export { Job as Task, Timer, make } from "./job";',
		"use.ts": `import { Task, Timer, make } from "./index";
class Long extends Task {
  stop() { // yes
    super.stop(); // yes
  }
}
class Box<T> { constructor(public item: T) {} }
interface Stoppable { stop(): void } // maybe
async function go(jobs: Map<string, Task>, box: Box<Task>, timer: Timer, what, some: Stoppable) {
  jobs.get("a")?.stop(); // yes
  for (const [, job] of jobs) job.stop(); // yes
  [...jobs.values()].forEach((each) => each.stop()); // yes
  box.item.stop(); // yes
  (await make()).stop(); // yes
  const { stop } = new Long(); // yes
  timer.stop(); // no
  { const timer = new Task(); timer.stop(); } // yes
  what.stop(); // maybe
  some.stop(); // maybe
  spyOn(what, "stop"); // maybe
  what.addEventListener("stop", go);
}`,
	},
	JavaScript: {
		"job.js": `function Job() { this.n = 1; }
Job.prototype.stop = function () {}; // yes
Job.prototype.end = function () { this.stop(); }; // yes
module.exports = Job;`,
		"use.js": `const Task = require("./job");
new Task().stop(); // yes
new Audio().stop(); // no`,
	},
	Python: {
		"job.py": `class Job:
    def stop(self): # yes
        pass
    halt = stop # maybe
class Timer:
    def stop(self): pass # no`,
		"use.py": `from typing import Optional
import job
from job import Job, Timer
class Long(Job):
    def __init__(self, other: "Optional[Job]"):
        self.timer = Timer()
        self.other = other
    def end(self, jobs: list[Job], what):
        self.stop() # yes
        self.timer.stop() # no
        self.other.stop() # yes
        job.Job().stop() # yes
        for each in jobs: each.stop() # yes
        what.stop() # maybe`,
	},
	Go: {
		"p/stop.go": `package p
func (j *Job) stop() {} // yes
func (t Timer) stop() {} // no`,
		"p/types.go": `package p
type Job struct{}
type Timer struct{}
type Long struct { *Job; timer Timer }
type Stopper interface { stop() } // maybe
func open() (*Job, error) { return nil, nil }
func (l Long) end(jobs []*Job, s Stopper) {
	l.stop() // yes
	l.timer.stop() // no
	job, _ := open()
	job.stop() // yes
	for _, each := range jobs { each.stop() } // yes
	s.stop() // maybe
	var outside Elsewhere
	outside.stop() // maybe
}`,
	},
	Rust: {
		"src/job.rs": `pub struct Job;
impl Job {
    pub fn new() -> Self { Job }
    pub fn stop(&self) {} // yes
}
pub struct Timer;
impl Timer { pub fn stop(&self) {} } // no`,
		"src/lib.rs": `mod job;
use crate::job::{Job, Timer};
fn go(shared: Arc<Job>, maybe: Option<Timer>, all: Vec<Job>) {
    shared.stop(); // yes
    Job::new().stop(); // yes
    if let Some(timer) = maybe { timer.stop(); } // no
    for each in all.iter() { each.stop(); } // yes
    other().stop(); // maybe
}
struct Pair(Timer, Job);
fn both(pair: Pair, lazy: Lazy<Job>) {
    pair.0.stop(); // no
    pair.1.stop(); // yes
    lazy.stop(); // maybe
}`,
	},
	Java: {
		"a/Job.java": `package a;
public class Job implements Service {
  public void stop() {} // yes
  void end() { stop(); } // yes
  void end(Service any) { any.stop(); } // maybe
}`,
		"b/Use.java": `package b;
import a.Job;
class Use {
  Thread thread;
  void stop() {} // no
  void go(List<Job> jobs) {
    stop(); // no
    thread.stop(); // no
    jobs.get(0).stop(); // yes
    var job = new Job();
    job.stop(); // yes
  }
}`,
	},
	"C#": {
		"a/Job.cs": `namespace A;
public class Job {
  public void stop() {} // yes
}`,
		"b/Use.cs": `namespace B {
class Use : Job {
  Stopwatch Watch { get; }
  void Go(List<Job> jobs) {
    stop(); // yes
    Watch.stop(); // no
    foreach (var job in jobs) job?.stop(); // yes
  }
}
}`,
	},
	"PHP, by the look of its declarations": {
		"job.php": `<?php
class Job {
  function stop() {} // yes
  function end(Job $next, $what) {
    $this->stop(); // yes
    $next->stop(); // yes
    $what->stop(); // maybe
    $this->timer->stop(); // maybe
  }
}`,
	},
	"Kotlin, likewise": {
		"Job.kt": `class Job {
  fun stop() {} // yes
  fun end(next: Job, timer: Timer) {
    stop() // yes
    next.stop() // yes
    Job().stop() // yes
    timer.stop() // maybe
  }
}`,
	},
};

test.for(Object.entries(PROJECTS))("a use of a method is direct only by its receiver, in %s", async ([, files]) => {
	const { text } = await (await start({ files })).call(impact(Object.keys(files)[0], "Job.stop"));
	expect(marksIn(text)).toEqual(expectedIn(files));
});

const JOB = "export class Job {\n  stop() {}\n}\n";

test("without wait, a dependent's users are judged by the look of their declarations", async () => {
	const use =
		'import { Job } from "./job";\nexport function sure(job: Job) { job.end(); }\nexport function unsure(job2) { job2.end(); }\n';
	const pi = await start({
		files: { "job.ts": "export class Job {\n  stop() {}\n  end() { this.stop(); }\n}\n", "use.ts": use },
	});
	const { text } = await pi.call(impact("job.ts", "Job.stop", { wait: false }));
	expect(text).toContain("[their dependents: 1 file]\nuse.ts\n 2 sure · uses end at 2\n[");
});

test("many doubtful uses are given by their line numbers", async () => {
	const pi = await start({ files: { "job.ts": JOB, "use.js": "what.stop();\n".repeat(30) } });
	expect((await pi.call(impact("job.ts", "Job.stop"))).text).toContain("[same name only: 1 file]\nuse.js:1-30\n");
});

test("no type is taken from a file that read blocks", async () => {
	const files = {
		"job.ts": JOB,
		"secret.ts": 'import { Job } from "./job";\nexport const job = new Job();\n',
		"use.ts": 'import { job } from "./secret";\njob.stop();\n',
	};
	const marksWith = async (before) =>
		marksIn((await (await start({ files, before })).call(impact("job.ts", "Job.stop"))).text);
	expect([(await marksWith([]))["use.ts:2"], (await marksWith([blocksReads("secret")]))["use.ts:2"]]).toEqual([
		"yes",
		"maybe",
	]);
});

test("types that are defined by themselves end in a doubtful use", async () => {
	const circle = "type A<T> = A<T[]>;\nclass B<T> extends B<B<T>> {}\nconst c = d, d = c;\nlet a: A<1>, b: B<1>;\n";
	const pi = await start({ files: { "job.ts": JOB, "use.ts": `${circle}a.stop();\nb.stop();\nc.stop();\n` } });
	expect(Object.values(marksIn((await pi.call(impact("job.ts", "Job.stop"))).text))).toEqual([
		"yes",
		"maybe",
		"maybe",
		"maybe",
	]);
});
