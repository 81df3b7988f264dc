package weir.demo;

import java.util.List;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** A document that a made-up customer sends, and the job that will parse it. */
record Upload(UUID job, UUID document, String tenant, Channel channel, String kind, String fileName, int pages) {
    static final double MEAN_PAGES = 2.2;

    /** The busiest come first. */
    private static final List<String> TENANTS = List.of(
            "quillfeather-books",
            "moonmoth-freight",
            "tumbleweed-legal",
            "pickle-and-pine",
            "snailmail-express",
            "otterly-dental",
            "gloomberry-farms",
            "wobble-robotics",
            "yeti-sunscreen");

    /** It pays to go first. */
    private static final String URGENT_TENANT = "otterly-dental";

    private static final List<String> SUPPLIERS = List.of(
            "Bramblecog",
            "Fogwhistle",
            "Inkpuddle",
            "Marrowgate",
            "Nettlefizz",
            "Plumbago",
            "Thistledown",
            "Zündapfel");
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final List<String> MEDIUM_DOCUMENTS =
            List.of("bank-statement", "lease-agreement", "customs-declaration");
    private static final List<String> LONG_DOCUMENTS = List.of("audit-file", "product-catalogue", "tender-documents");

    /** Everyday traffic, from anyone. */
    static Upload everyday(RandomGenerator random) {
        return any(random, TENANTS.get((int) (Math.pow(random.nextDouble(), 1.4) * TENANTS.size())));
    }

    /** An attachment, from anyone. */
    static Upload emailed(RandomGenerator random) {
        Upload upload = everyday(random);
        return new Upload(
                upload.job, upload.document, upload.tenant, Channel.EMAIL, upload.kind, upload.fileName, upload.pages);
    }

    /** An upload in the morning's burst, most of which comes from a few tenants. */
    static Upload inBurst(RandomGenerator random) {
        return any(random, TENANTS.get(Math.min((int) (random.nextExponential() * 1.5), TENANTS.size() - 1)));
    }

    /** One of a single customer's month-end run. */
    static Upload invoice(RandomGenerator random) {
        return of(random, "pickle-and-pine", "invoice", invoiceName(random), random.nextInt(1, 4));
    }

    static Upload of(RandomGenerator random, String tenant, String kind, String fileName, int pages) {
        return new Upload(id(random), id(random), tenant, Channel.UPLOADS, kind, fileName, pages);
    }

    /** Workers take the highest first. */
    int urgency() {
        return tenant.equals(URGENT_TENANT) ? 1 : 0;
    }

    String objectKey() {
        return "uploads/" + tenant + "/" + document + ".pdf";
    }

    private static Upload any(RandomGenerator random, String tenant) {
        double kind = random.nextDouble();
        int number = random.nextInt(10_000, 100_000);
        if (kind < 0.002) {
            return of(
                    random,
                    tenant,
                    "report",
                    pick(random, LONG_DOCUMENTS) + "-" + number + ".pdf",
                    random.nextInt(30, 90));
        }
        if (kind < 0.05) {
            String name = pick(random, MEDIUM_DOCUMENTS) + "-" + pick(random, MONTHS) + "-" + number + ".pdf";
            return of(random, tenant, "statement", name, random.nextInt(4, 13));
        }
        if (kind < 0.17) {
            return of(random, tenant, "receipt", "receipt-" + pick(random, MONTHS) + "-" + number + ".pdf", 1);
        }
        if (kind < 0.25) {
            return of(random, tenant, "scan", "Scan " + number + ".pdf", random.nextInt(1, 3));
        }
        return of(random, tenant, "invoice", invoiceName(random), random.nextInt(1, 4));
    }

    private static String invoiceName(RandomGenerator random) {
        return "INV-" + random.nextInt(100_000, 1_000_000) + "-" + pick(random, SUPPLIERS) + ".pdf";
    }

    private static String pick(RandomGenerator random, List<String> words) {
        return words.get(random.nextInt(words.size()));
    }

    /** A version 4 UUID from the given generator, so that a seed decides it. */
    private static UUID id(RandomGenerator random) {
        return new UUID((random.nextLong() & ~0xf000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE);
    }
}
