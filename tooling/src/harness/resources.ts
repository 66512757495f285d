// Skills and extensions as files, for pi to find.

export const words = (sentences: number): string =>
	"Use this to convert, inspect or repair records of that kind. ".repeat(sentences);

export const skill = (name: string, sentences = 2, more = ""): string =>
	`---\nname: ${name}\ndescription: ${words(sentences)}\n${more}---\nThe body of ${name}.\n`;

/** The source of an extension that registers these tools. */
export const toolsFile = (...tools: object[]): string => `export default (pi) => {
	const execute = async () => ({ content: [{ type: "text", text: "Done." }] });
	for (const tool of ${JSON.stringify(tools)})
		pi.registerTool({ label: tool.name, description: "Small.", parameters: { type: "object", properties: {} }, execute, ...tool });
};`;
