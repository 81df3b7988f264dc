/** The mapping format as records, and the presets. Nothing here has met a real table yet. */
package weir.mapping.spec;
