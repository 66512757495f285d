// The services that the on-demand series offers as tools.

interface Service {
	description: string;
	/** The arguments, each with its description. All are required strings. */
	fields: Record<string, string>;
	answer?: string;
}

export const SERVICES: Record<string, Service> = {
	tracker_get: {
		description:
			"Fetch one ticket from the team's tracker, with its description and comments. Keys look like SHOP-12. Attachments are listed but not downloaded.",
		fields: { key: "The ticket's key" },
		answer: "SHOP-412 (open): Free shipping starts too late\nThe threshold must be 49 euros from now on, and not 59.",
	},
	tracker_create: {
		description:
			"Create a ticket in the team's tracker. It starts in the backlog, without an assignee. Returns the new key.",
		fields: { title: "One line", body: "Markdown" },
		answer: "Created SHOP-431.",
	},
	warehouse_query: {
		description:
			"Run read-only SQL against the replica of the production database. The tables are orders(id, status, total_cents, created_at) and customers(id, country). At most 200 rows are returned.",
		fields: { sql: "One SELECT statement, in PostgreSQL's dialect" },
		answer: "count\n-----\n37",
	},
	crash_groups: {
		description:
			"List the most frequent unhandled exceptions reported by a deployed service. Each group has a count for the last 24 hours and its top stack frame.",
		fields: { service: "The service's name, as in its package.json" },
		answer: "1. 212x TypeError: Cannot read properties of undefined (reading 'length') at itemCount (src/cart.js:2)",
	},
	pipeline_runs: {
		description:
			"Show the latest continuous-integration runs for a branch. Gives each job's state, and the last lines of the log of a job that failed.",
		fields: { branch: "The branch's name" },
		answer: "Run 8841 on main: failed\nlint: passed\ntest: passed\npublish: failed, the registry's token has expired",
	},
	flag_state: {
		description:
			"Read a feature flag's rollout in one environment. Gives the share of users, the targeting rules and the date of the last change.",
		fields: { flag: "The flag's key", environment: "staging or production" },
		answer: "one-click-pay in production: on for 15% of users, with no targeting rules.",
	},
	chat_post: {
		description:
			"Post a message to a channel of the team's chat. The message is sent under the user's name and cannot be edited afterwards.",
		fields: { channel: "The channel, such as #general", text: "The message" },
		answer: "Posted.",
	},
	rota_lookup: {
		description:
			"Look up the paging schedule of a team. Gives the current shift and the next one, with the times of the handover.",
		fields: { team: "The team's name" },
		answer: "payments: the Lisbon desk until 18:00 UTC, and then the Toronto desk.",
	},
	tracker_search: {
		description:
			"Search the team's tracker by words. Returns the keys and titles of up to 20 tickets, the most recently changed first.",
		fields: { query: "Words to find" },
	},
	chat_search: {
		description: "Search the messages of the team's chat. Covers the public channels, for the last 90 days.",
		fields: { query: "Words to find" },
	},
	metrics_chart: {
		description:
			"Query a time series of a service's latency, traffic or saturation. Returns a value for each five minutes.",
		fields: { query: "A PromQL expression", range: "Such as 1h or 7d" },
	},
	wiki_page: {
		description: "Read a page of the company's wiki as Markdown. Images are left out, and links are kept.",
		fields: { title: "The page's title" },
	},
	design_frame: {
		description:
			"Export a frame of a design file with its layers, colours and spacing. Use it before building a screen from a design.",
		fields: { url: "The link to the frame" },
	},
	calendar_free: {
		description: "Find times at which several colleagues are free. Looks at working hours in each one's time zone.",
		fields: { people: "Addresses, separated by commas", minutes: "The meeting's length" },
	},
	dns_records: {
		description: "List the records of one of the company's DNS zones. Gives each record's type, value and lifetime.",
		fields: { zone: "The zone's name" },
	},
	bucket_list: {
		description: "List the objects in a storage bucket under a prefix. Gives sizes and dates, for up to 1,000 objects.",
		fields: { bucket: "The bucket", prefix: "The start of the keys" },
	},
	translation_status: {
		description:
			"Show how much of the shop's text has been translated into a language. Lists the keys that are missing or out of date.",
		fields: { locale: "Such as de-DE" },
	},
	browser_screenshot: {
		description: "Open a page in a headless browser and take a screenshot. Waits until the network is idle.",
		fields: { url: "The page's address" },
	},
	licence_report: {
		description:
			"Report the licences of a project's dependencies. Marks those that the company's policy does not allow.",
		fields: { path: "The project's folder" },
	},
	cloud_spend: {
		description: "Break down the cloud bill of a month by service and team. The figures lag by a day.",
		fields: { month: "As YYYY-MM" },
	},
};
