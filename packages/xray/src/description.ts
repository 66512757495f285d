/** The description that pi lists for `/xray`. xray also uses the text to tell its own command from another `/xray`. */
export const DESCRIPTION = "See what fills the context, and turn things off: off | on KIND NAME [--project], json FILE";
