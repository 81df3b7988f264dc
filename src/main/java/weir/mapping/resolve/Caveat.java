package weir.mapping.resolve;

/** Something that a reader of a queue's numbers should know. */
public sealed interface Caveat {
    String sentence();

    /** One that is only shown, such as a mapping's own note. */
    record Remark(String sentence) implements Caveat {}

    /** A side table that an action does not see. */
    record OutOfReach(String table) implements Caveat {
        @Override
        public String sentence() {
            return "No action reaches the jobs in " + table + ", where no worker looks.";
        }
    }

    /** Row-level security shows the role only some of a table's rows. */
    record Filtered(String table, String role) implements Caveat {
        @Override
        public String sentence() {
            return "Row-level security applies to " + table + ": Weir counts only the rows that " + role + " may see.";
        }
    }

    /**
     * An optional table that exists and cannot be used.
     *
     * @param part its key in the mapping, such as "pages"
     * @param loss what is lost without it, such as "Pages are not shown"
     * @param why a {@link weir.db.catalog.AccessDenied} if it is for want of a right
     */
    record LeftOut(String part, String loss, RuntimeException why) implements Caveat {
        @Override
        public String sentence() {
            return loss + ". " + why.getMessage();
        }

        /** By what it says: each refit meets a new exception, and must still yield an equal queue. */
        @Override
        public boolean equals(Object other) {
            return other instanceof LeftOut that && sentence().equals(that.sentence());
        }

        @Override
        public int hashCode() {
            return sentence().hashCode();
        }
    }
}
