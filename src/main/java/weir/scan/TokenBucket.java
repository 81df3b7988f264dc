package weir.scan;

import java.util.function.DoubleSupplier;

/** Database time that accrues at a steady rate. Work may overdraw it, and then waits until it has been earned back. */
final class TokenBucket {
    private final DoubleSupplier seconds;
    private final double millisPerSecond;
    private final double mostSaved;
    private double balance;
    private double earnedUntil;

    TokenBucket(DoubleSupplier seconds, double millisPerSecond, double mostSaved) {
        this.seconds = seconds;
        this.millisPerSecond = millisPerSecond;
        this.mostSaved = mostSaved;
        this.balance = mostSaved;
        this.earnedUntil = seconds.getAsDouble();
    }

    boolean isOpen() {
        earn();
        return balance > 0;
    }

    void charge(double millis) {
        earn();
        balance -= millis;
    }

    private void earn() {
        double now = seconds.getAsDouble();
        balance = Math.min(mostSaved, balance + (now - earnedUntil) * millisPerSecond);
        earnedUntil = now;
    }
}
