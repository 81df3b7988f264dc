package weir.db;

import java.time.ZoneId;
import java.util.Date;
import java.util.TimeZone;
import org.postgresql.core.v3.ConnectionFactoryImpl;

/**
 * The JVM's own zone, which the driver alone is told is UTC during a login. It sends the default zone's name before any
 * setting can apply, and has no option for it. A server that lacks the name, such as Asia/Calcutta, refuses the login.
 */
@SuppressWarnings("JavaUtilDate") // TimeZone's abstract methods take one.
final class StartupZone extends TimeZone {
    private static final long serialVersionUID = 1L;
    private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final TimeZone zone;
    private final ZoneId zoneId;

    private StartupZone(TimeZone zone) {
        this.zone = zone;
        zoneId = zone.toZoneId();
        setID(zone.getID());
    }

    static synchronized void install() {
        if (!(getDefault() instanceof StartupZone)) {
            setDefault(new StartupZone(getDefault()));
        }
    }

    @Override
    public String getID() {
        // No other caller may be told so: the JDK takes any zone with the default's name for the default.
        return Login.isInProgress() && CALLERS.getCallerClass() == ConnectionFactoryImpl.class ? "UTC" : super.getID();
    }

    @Override
    public ZoneId toZoneId() {
        return zoneId;
    }

    @Override
    public int getOffset(long date) {
        return zone.getOffset(date);
    }

    @Override
    public int getOffset(int era, int year, int month, int day, int dayOfWeek, int milliseconds) {
        return zone.getOffset(era, year, month, day, dayOfWeek, milliseconds);
    }

    @Override
    public int getRawOffset() {
        return zone.getRawOffset();
    }

    @Override
    public void setRawOffset(int offsetMillis) {
        throw new UnsupportedOperationException("Every copy of the default zone shares its offsets");
    }

    @Override
    public boolean useDaylightTime() {
        return zone.useDaylightTime();
    }

    @Override
    public boolean inDaylightTime(Date date) {
        return zone.inDaylightTime(date);
    }
}
