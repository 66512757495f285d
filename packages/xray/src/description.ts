/** What pi lists for `/xray`. It also tells this extension's command from a namesake. */
export const DESCRIPTION = "See what fills the context, and turn things off: off | on KIND NAME [--project], json FILE";
