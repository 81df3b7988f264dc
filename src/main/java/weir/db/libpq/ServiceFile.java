package weir.db.libpq;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weir.model.UsageException;

/** libpq's {@code pg_service.conf}: named groups of settings. */
public final class ServiceFile {
    private static final String DEBIAN_FOLDER = "/etc/postgresql-common";

    private ServiceFile() {}

    /** The user's file is searched before the system's. Only the first group with that name is used. */
    public static SourceSettings find(String service, LibpqEnvironment environment) {
        Optional<Path> chosen = environment.get("PGSERVICEFILE").map(environment::path);
        if (chosen.isPresent() && !Files.exists(chosen.get())) {
            throw new UsageException("PGSERVICEFILE names " + chosen.get() + ", which does not exist.");
        }
        Path own = chosen.orElse(environment.serviceFile());
        Path shared = Path.of(environment.get("PGSYSCONFDIR").orElse(DEBIAN_FOLDER), "pg_service.conf");
        return Stream.of(own, shared)
                .filter(Files::exists)
                .flatMap(file -> group(file, service, environment).stream())
                .findFirst()
                .orElseThrow(() -> new UsageException("Neither " + own + " nor " + shared + " defines the service ["
                        + service + "]. Check its name, including letter case."));
    }

    private static Optional<SourceSettings> group(Path file, String service, LibpqEnvironment environment) {
        List<String> lines =
                LibpqEnvironment.lines(file).stream().map(String::strip).toList();
        SourceSettings group = null;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (group == null) {
                group = line.startsWith("[" + service + "]") ? new SourceSettings(environment) : null;
            } else if (line.startsWith("[")) {
                break;
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                try {
                    // Where a keyword is repeated, libpq keeps the first.
                    group.fallBackOn(setting(line, environment));
                } catch (UsageException wrong) {
                    throw new UsageException(file + " has a mistake on line " + (i + 1) + ". " + wrong.getMessage());
                }
            }
        }
        return Optional.ofNullable(group);
    }

    private static SourceSettings setting(String line, LibpqEnvironment environment) {
        String[] pair = line.split("=", 2);
        if (pair.length < 2 || line.startsWith("ldap")) {
            throw new UsageException("Each line of a service must be keyword=value.");
        }
        SourceSettings setting = new SourceSettings(environment);
        // libpq keeps a space after the "=", and refuses one before it. Weir takes "key = value" and trims both.
        boolean spaced = !pair[0].equals(pair[0].strip());
        setting.set(pair[0].strip(), spaced ? pair[1].strip() : pair[1]);
        if (setting.get(Keyword.SERVICE).isPresent()) {
            throw new UsageException("A service cannot name another service.");
        }
        return setting;
    }
}
