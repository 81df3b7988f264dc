/** A team's store in PostgreSQL: its schema, which recorder leads, and what each Weir sends to it and reads from it. */
@NullMarked
package weir.team;

import org.jspecify.annotations.NullMarked;
