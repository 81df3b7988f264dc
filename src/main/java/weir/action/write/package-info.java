/** Carries out a preview in short, guarded and journalled transactions. */
package weir.action.write;
