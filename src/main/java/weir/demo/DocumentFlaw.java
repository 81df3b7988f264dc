package weir.demo;

import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What makes a simulated document fail. It is derived from the job's id, so that every worker and retry agrees. */
enum DocumentFlaw {
    /** Kills each worker that opens it. */
    POISON(2),
    ENCRYPTED(14),
    CORRUPT(8),
    TOO_LARGE(4),
    /** One page fails the first time that it is parsed. */
    SLOW_PAGE(7),
    TANGLED_PAGE(3),
    /** The download fails for one to three attempts. */
    FLAKY(200),
    NONE(0);

    /** A poison job is given up when it is reclaimed for this attempt. */
    static final int LAST_ATTEMPT = 5;

    private final int inTenThousand;

    DocumentFlaw(int inTenThousand) {
        this.inTenThousand = inTenThousand;
    }

    static DocumentFlaw of(UUID job) {
        int draw = Math.floorMod(job.getLeastSignificantBits(), 10_000);
        for (DocumentFlaw flaw : values()) {
            draw -= flaw.inTenThousand;
            if (draw < 0) {
                return flaw;
            }
        }
        return NONE;
    }

    /** Draws uploads until one has this flaw. */
    Upload drawUpload(Supplier<Upload> uploads) {
        return Stream.generate(uploads)
                .filter(upload -> of(upload.job()) == this)
                .findFirst()
                .orElseThrow();
    }

    boolean isUnreadable() {
        return this == ENCRYPTED || this == CORRUPT || this == TOO_LARGE;
    }

    /** The page that fails, or 0. */
    int badPage(UUID job, int pages) {
        return this == SLOW_PAGE || this == TANGLED_PAGE ? 1 + number(job, Math.max(1, pages)) : 0;
    }

    int failedDownloads(UUID job) {
        if (this != FLAKY) {
            return 0;
        }
        return switch (number(job, 16)) {
            case 0 -> 3;
            case 1, 2, 3 -> 2;
            default -> 1;
        };
    }

    String error(UUID job, int page) {
        return switch (this) {
            case POISON ->
                "Gave up: the worker dies at every attempt (exit code 137, " + (3800 + number(job, 290))
                        + " MB resident)";
            case ENCRYPTED -> "The PDF is encrypted and no password was supplied (object " + number(job, 900) + ")";
            case CORRUPT -> "Malformed cross-reference table at byte " + number(job, 2_000_000);
            case TOO_LARGE ->
                "An embedded image of " + (180 + number(job, 700)) + " megapixels is over the limit of 150";
            case SLOW_PAGE -> "OCR timed out on page " + page + " (request " + request(job) + ")";
            case TANGLED_PAGE ->
                "Table extraction found " + (2 + number(job, 40)) + " overlapping cells on page " + page;
            case FLAKY -> "The object store answered 503 Slow Down (request " + request(job) + ")";
            case NONE -> throw new IllegalStateException("A sound document has no error");
        };
    }

    /** A made-up request id for an error message, the same each time for one job. */
    static String request(UUID job) {
        return new UUID(job.getLeastSignificantBits() * 31, job.getMostSignificantBits() * 31).toString();
    }

    private static int number(UUID job, int bound) {
        return Math.floorMod(job.getMostSignificantBits(), bound);
    }
}
