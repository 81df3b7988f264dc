package weir.demo;

import java.util.OptionalDouble;

/** The service that all workers share. It can break, and it can be capped, so that more workers stop helping. */
final class OcrService {
    private volatile boolean failing;
    private OptionalDouble cap = OptionalDouble.empty();
    private double permits;
    private long refilled = System.nanoTime();

    boolean failing() {
        return failing;
    }

    void setFailing(boolean fails) {
        failing = fails;
    }

    synchronized OptionalDouble cap() {
        return cap;
    }

    synchronized void setCap(OptionalDouble jobsPerSecond) {
        cap = jobsPerSecond;
    }

    /** Whether one more job may start now. */
    synchronized boolean admits() {
        if (cap.isEmpty()) {
            return true;
        }
        long now = System.nanoTime();
        double rate = cap.getAsDouble();
        // Holds a little more than one permit, or the time between two askings would be lost.
        permits = Math.min(1 + rate / 2, permits + rate * (now - refilled) / 1e9);
        refilled = now;
        if (permits < 1) {
            return false;
        }
        permits--;
        return true;
    }
}
