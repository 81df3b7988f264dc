package weir.scan;

import java.util.function.DoubleSupplier;

/** Database time that accrues at a steady rate. Work may overdraw it, and then waits until it has been earned back. */
final class TokenBucket {
    private final DoubleSupplier seconds;
    private final double millisPerSecond;
    private final double maxSaved;
    private double balance;
    private double earnedUntil;

    TokenBucket(DoubleSupplier seconds, double millisPerSecond, double maxSaved) {
        this.seconds = seconds;
        this.millisPerSecond = millisPerSecond;
        this.maxSaved = maxSaved;
        this.balance = maxSaved;
        this.earnedUntil = seconds.getAsDouble();
    }

    boolean hasBalance() {
        earn();
        return balance > 0;
    }

    /** How long until an overdraft is earned back; zero if there is none. */
    double secondsInDebt() {
        earn();
        return Math.max(0, -balance) / millisPerSecond;
    }

    void charge(double millis) {
        earn();
        balance -= millis;
    }

    private void earn() {
        double now = seconds.getAsDouble();
        balance = Math.min(maxSaved, balance + (now - earnedUntil) * millisPerSecond);
        earnedUntil = now;
    }
}
