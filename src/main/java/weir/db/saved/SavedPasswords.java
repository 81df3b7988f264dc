package weir.db.saved;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import weir.db.libpq.Access;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;

/**
 * Moves a profile's secrets to and from the keychain. They are filed under the role and the place, so that an edited
 * connection never sends the old server's password to a new one.
 *
 * @param warnings hears a sentence if the keychain cannot be used, which stops nothing
 */
public record SavedPasswords(Keychain keychain, Consumer<String> warnings) {

    /** The secret that would get past a failure, if one would. */
    public static Optional<Keyword> wantedBy(Throwable failure) {
        if (!(failure instanceof DatabaseException refused)) {
            return Optional.empty();
        }
        return switch (refused.kind()) {
            case PASSWORD -> Optional.of(Keyword.PASSWORD);
            case KEY_PASSPHRASE -> Optional.of(Keyword.SSLPASSWORD);
            default -> Optional.empty();
        };
    }

    /**
     * Adds what the keychain holds for a profile that uses it.
     *
     * @throws DatabaseException of the kind {@code PASSWORD}, if the password is to be asked for and has not been
     */
    public Profile fill(Profile profile) {
        if (profile.passwordFrom() == PasswordSource.ASK
                && profile.source().password() == null
                && profile.source().access().passwordCommand() == null) {
            throw new DatabaseException(
                    Kind.PASSWORD,
                    "The connection \"" + profile.name() + "\" asks for its password each time. Type it in"
                            + " a terminal or the window, or have the connection take it from elsewhere.",
                    null);
        }
        if (profile.passwordFrom() != PasswordSource.KEYCHAIN) {
            return profile;
        }
        try {
            Source primary = profile.primary();
            Access access = profile.source().access();
            return profile.withSources(
                    filled(profile.source()),
                    primary == null ? null : filled(primary.with(access)).with(Access.DIRECT));
        } catch (Keychain.Unavailable none) {
            warnings.accept(none.getMessage() + " Weir looks in the password file instead, and then asks.");
            return profile;
        }
    }

    private Source filled(Source source) {
        Source filled = source;
        for (Keyword secret : Keyword.SECRETS) {
            if (source.get(secret).isEmpty()) {
                filled = filled.with(
                        secret, keychain.find(account(source, secret)).orElse(""));
            }
        }
        return filled;
    }

    /** Stores the secrets of a profile that uses the keychain. Call it once they have worked. */
    public void remember(Profile profile) {
        try {
            for (Source source : inKeychain(profile)) {
                for (Keyword secret : Keyword.SECRETS) {
                    String account = account(source, secret);
                    source.get(secret)
                            .filter(value -> !keychain.find(account).equals(Optional.of(value)))
                            .ifPresent(value -> keychain.keep(account, value));
                }
            }
        } catch (Keychain.Unavailable none) {
            warnings.accept(none.getMessage() + " The password was not stored, so Weir will ask for it again.");
        }
    }

    /** Deletes the secrets of a connection that was removed or edited, unless one that remains uses them. */
    public void forget(Profile gone, List<Profile> remaining) {
        List<String> inUse = remaining.stream()
                .flatMap(profile -> inKeychain(profile).stream())
                .map(Source::describe)
                .toList();
        try {
            for (Source source : inKeychain(gone)) {
                if (!inUse.contains(source.describe())) {
                    Keyword.SECRETS.forEach(secret -> keychain.forget(account(source, secret)));
                }
            }
        } catch (Keychain.Unavailable none) {
            warnings.accept(none.getMessage() + " If it holds a password for "
                    + gone.source().describe() + ", that is still there.");
        }
    }

    private static List<Source> inKeychain(Profile profile) {
        if (profile.passwordFrom() != PasswordSource.KEYCHAIN) {
            return List.of();
        }
        Source primary = profile.primary();
        return primary == null
                ? List.of(profile.source())
                : List.of(profile.source(), primary.with(profile.source().access()));
    }

    private static String account(Source source, Keyword secret) {
        return source.describe() + (secret == Keyword.PASSWORD ? "" : " client key");
    }
}
