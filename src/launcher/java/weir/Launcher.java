package weir;

/** The entry point. It loads on any Java, so that an old one gets advice instead of a class version error. */
public final class Launcher {
    private static final int NEEDED = 25;

    private Launcher() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        String version = System.getProperty("java.specification.version");
        if (Double.parseDouble(version) < NEEDED) {
            System.err.println("Weir needs Java " + NEEDED + ", but this is Java " + version + ". Install JDK " + NEEDED
                    + " and start Weir with the java in its bin folder.");
            System.exit(1);
        }
        // Weir draws about a frame a second, for which Linux's OpenGL drivers are not worth their 60 MB.
        if (System.getProperty("os.name").equals("Linux")) {
            System.getProperties().putIfAbsent("prism.order", "sw");
        }
        // By name, since a compiler that targets old Java refuses to link against newer classes.
        Class.forName("weir.Main").getMethod("main", String[].class).invoke(null, (Object) args);
    }
}
