package weir.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;

/** The demo's customers: they upload what the {@link Traffic} calls for, and any invoices that the panel adds. */
final class Customers {
    @FunctionalInterface
    interface Traffic {
        /** The uploads between two times, which are in seconds since this traffic began. */
        List<Upload> between(double from, double to, RandomGenerator random);
    }

    private static final int MAX_INVOICES = 100_000;
    private static final int INVOICES_PER_SECOND = 250;
    /** After a longer break, such as a laptop's sleep, the missed uploads are not made up for. */
    private static final double CATCH_UP_SECONDS = 3;

    private final ServiceStatements statements;
    private final AtomicInteger invoices = new AtomicInteger();

    private double sentUntil;

    Customers(ServiceStatements statements) {
        this.statements = statements;
    }

    boolean orderInvoices(int count) {
        int room = MAX_INVOICES - count;
        return invoices.getAndUpdate(pending -> pending <= room ? pending + count : pending) <= room;
    }

    int invoicesToSend() {
        return invoices.get();
    }

    /** Called by one thread, several times a second. The traffic began at that {@link System#nanoTime}. */
    void uploadWhatIsDue(Traffic traffic, long began) {
        RandomGenerator random = ThreadLocalRandom.current();

        double now = (System.nanoTime() - began) / 1e9;
        double from = Math.max(sentUntil, now - CATCH_UP_SECONDS);
        List<Upload> uploads = new ArrayList<>(traffic.between(from, now, random));
        int batch = Math.min(invoices.get(), (int) Math.round((now - from) * INVOICES_PER_SECOND));
        sentUntil = now;
        for (int i = 0; i < batch; i++) {
            uploads.add(Upload.invoice(random));
        }
        if (!uploads.isEmpty()) {
            statements.upload(uploads);
            invoices.addAndGet(-batch);
        }
    }
}
