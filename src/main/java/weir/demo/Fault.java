package weir.demo;

/** A fault of the simulated service that can be switched on and off. */
public enum Fault {
    OCR_FAILS("Make OCR fail"),
    SLOW_WORKER("Slow one worker down"),
    UNSERVED_QUEUE("Stop the email queue's workers"),
    DISPATCHER_STALLS("Stall the dispatcher");

    private final String title;

    Fault(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
