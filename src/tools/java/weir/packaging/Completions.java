package weir.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import weir.cli.WeirCommand;
import weir.store.AppFolders;

/** Writes the shells' completions from the commands themselves, into the folder that it is given. */
public final class Completions {
    private static final String NAMES = "weir connections list 2>/dev/null | sed -n 's/  .*//p'";

    private Completions() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        CommandLine weir = WeirCommand.commandLine(AppFolders.in(folder), _ -> {});
        Files.writeString(folder.resolve("weir"), AutoComplete.bash("weir", weir) + bashNames(weir.getCommandSpec()));
        Files.writeString(folder.resolve("_weir"), zsh(weir.getCommandSpec()));
    }

    /** picocli's script knows only what is fixed, so this offers the saved connections where SOURCE is due. */
    private static String bashNames(CommandSpec weir) {
        String takingSource = weir.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .filter(command -> command.positionalParameters().stream().anyMatch(Completions::isSource))
                .map(CommandSpec::name)
                .collect(Collectors.joining("|"));
        return """

                _weir_with_names() {
                  if [[ $COMP_CWORD != 2 || $2 == -* || ! ${COMP_WORDS[1]} =~ ^(%s)$ ]]; then
                    _complete_weir "$@"
                    return
                  fi
                  local name
                  COMPREPLY=()
                  while read -r name; do
                    printf -v name %%q "$name"
                    if [[ $name == "$2"* ]]; then COMPREPLY+=("$name"); fi
                  done < <(%s)
                }
                complete -F _weir_with_names -o default weir
                """.formatted(takingSource, NAMES);
    }

    private static boolean isSource(ArgSpec argument) {
        return argument.paramLabel().equals("SOURCE");
    }

    /** picocli's script would serve zsh only by changing the user's shell options, and without descriptions. */
    static String zsh(CommandSpec weir) {
        return "#compdef weir\n_weir_names() { compadd -- ${(f)\"$(" + NAMES + ")\"} }\n" + functions(weir)
                + "_weir \"$@\"\n";
    }

    private static String functions(CommandSpec command) {
        List<CommandSpec> children = command.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .filter(child -> !child.usageMessage().hidden())
                .toList();
        List<String> specs = new ArrayList<>();
        for (OptionSpec option : command.options()) {
            if (!option.hidden()) {
                specs.addAll(specs(option));
            }
        }
        command.positionalParameters().forEach(parameter -> specs.add(value(parameter)));
        String dispatch = "";
        if (!children.isEmpty()) {
            specs.add(children.stream()
                    .map(child -> child.name() + "\\:"
                            + quoted(summary(child.usageMessage().description())))
                    .collect(Collectors.joining(" ", ":command:((", "))")));
            specs.add("*:: :->rest");
            dispatch = "  [[ $state == rest ]] && _call_function - " + function(command) + "_$line[1]\n";
        }
        return function(command) + "() {\n  local context state state_descr line; local -A opt_args\n  _arguments"
                + specs.stream().map(spec -> " \\\n    " + quoted(spec)).collect(Collectors.joining())
                + " && return\n" + dispatch + "}\n"
                + children.stream().map(Completions::functions).collect(Collectors.joining());
    }

    private static List<String> specs(OptionSpec option) {
        List<String> names = new ArrayList<>(List.of(option.names()));
        if (option.negatable()) {
            names.add(
                    option.command().negatableOptionTransformer().makeNegative(option.longestName(), option.command()));
        }
        String help = "[" + summary(option.description()).replaceAll("[\\[\\]]", "\\\\$0") + "]";
        return names.stream()
                .map(name -> (option.isMultiValue() ? "*" : "")
                        + name
                        + (option.arity().max() == 0 ? help : "=" + help + value(option)))
                .toList();
    }

    private static String value(ArgSpec argument) {
        Iterable<String> candidates = argument.completionCandidates();
        boolean file = argument.type() == Path.class || argument.paramLabel().contains("FILE");
        return ":" + argument.paramLabel().replace(":", "\\:") + ":"
                + (candidates != null
                        ? "(" + String.join(" ", candidates) + ")"
                        : file ? "_files" : isSource(argument) ? "_weir_names" : " ");
    }

    private static String function(CommandSpec command) {
        return "_" + command.qualifiedName("_");
    }

    private static String summary(String[] description) {
        return description.length == 0 ? "" : description[0];
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
