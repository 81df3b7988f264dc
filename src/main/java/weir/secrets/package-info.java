/** Finds and masks passwords, tokens and keys in any text. */
package weir.secrets;
