/** The description that pi lists for `/xray`. xray also uses the text to tell its own command from another `/xray`. */
export const DESCRIPTION = "See what fills the context, and cut it: trim, cache, off | defer | on KIND NAME, json FILE";
