/** For each package: a file, a call that does the package's main job on it, and what the model is then sent. */
export const PACKAGES = [
	{
		folder: "smart-reader",
		call: ["read", { path: "long.py" }],
		sent: /^\[outline of long.py · 480 lines.*\n1-12 def step0\(value\)\n/s,
	},
];

const step = (n) => `def step${n}(value):\n${`    value = transform(value, "BODY ${n}")\n`.repeat(11)}`;

export const FILES = { "long.py": Array.from({ length: 40 }, (_, n) => step(n)).join("") };
