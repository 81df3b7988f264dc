package weir.demo;

import java.util.OptionalDouble;

/**
 * A simulated dependency of all workers. It can be made to fail, or be rate-limited so that more workers stop helping.
 */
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
        // A token bucket. It holds more than one permit, or time that passes between two calls would be lost.
        permits = Math.min(1 + rate / 2, permits + rate * (now - refilled) / 1e9);
        refilled = now;
        if (permits < 1) {
            return false;
        }
        permits--;
        return true;
    }
}
