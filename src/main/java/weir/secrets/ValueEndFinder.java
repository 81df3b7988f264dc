package weir.secrets;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds where a value ends in a text of unknown format. A value that is never closed runs to the end of the text, which
 * is taken to be cut off. {@code inString} says that the value lies inside double quotes, as in a JSON string.
 */
record ValueEndFinder(String text) {
    private static final int MAX_LOOKAHEAD = 200;
    private static final int MAX_OBJECT_LENGTH = 1000;
    /** After these, YAML puts the value on the indented lines below. */
    private static final Pattern BLOCK_START = Pattern.compile("([|>][+-]?[0-9]?|[!&]\\S++( \\|[+-]?)?|Array)?\\s*+");

    private static final Pattern AUTH_SCHEME = Pattern.compile("(?i)(bearer|basic|token) ");

    private static final Pattern FIRST_FIELD = Pattern.compile("[({\\[] ?[\\w.]{1,100}+=");
    private static final Pattern AFTER_FIELD =
            Pattern.compile(" [\\w.]{1,100}+=|[)}\\]][)}\\],.;:]{0,40}+(?:[\\s\"']|\\\\{1,15}+[nr\"]|\\z)");

    private char charAt(int place) {
        return place >= 0 && place < text.length() ? text.charAt(place) : '\0';
    }

    int backslashesBefore(int place) {
        int first = place;
        while (charAt(first - 1) == '\\') {
            first--;
        }
        return place - first;
    }

    /** How many strings deep a quote is: 0 for ", 1 for \" and 2 for \\\". */
    private int depth(int quote) {
        return Integer.numberOfTrailingZeros(~backslashesBefore(quote));
    }

    private int skip(int place, String characters) {
        int end = place;
        while (end < text.length() && characters.indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        return end;
    }

    boolean separatorFollows(int place) {
        return ":=".indexOf(charAt(skip(place, " "))) >= 0;
    }

    /** Whether the quoted key at that place is the first item of a list. */
    boolean opensPair(int key) {
        int place = key - 1;
        while (key - place < MAX_LOOKAHEAD && "\"'\\ \n".indexOf(charAt(place)) >= 0) {
            place--;
        }
        return charAt(place) == '[' || charAt(place) == '(';
    }

    /** Whether the quote at that place ends the string around it, as in {"error": "no token:"}. */
    boolean closesString(int place) {
        return charAt(place) == '"' && ",}]\n\0".indexOf(charAt(place + 1)) >= 0;
    }

    /** Past the quote that opens a value, or the same place if none does. CSV doubles it, as it did the key's. */
    int openingQuote(int value, String keyQuote) {
        int quote = skip(value, "\\");
        if (charAt(quote) != '"' && charAt(quote) != '\'') {
            return value;
        }
        return keyQuote.length() > 1 && text.startsWith(keyQuote, value) ? value + keyQuote.length() : quote + 1;
    }

    /** The start of the quote that closes the one between those places. */
    int quotedEnd(int opening, int opened) {
        int first = skip(opening, "\\");
        char quote = charAt(first);
        int width = opened - first;
        int depth = depth(first);
        int place = opened;
        while (place < text.length()) {
            if (charAt(place) != quote || depth(place) > depth) {
                place++;
                continue;
            }
            int run = skip(place, String.valueOf(quote)) - place;
            if (depth > 0) {
                return Math.max(opened, place - ((1 << depth(place)) - 1));
            }
            if (run % (2 * width) != 0) {
                return place + Math.max(0, run - width);
            }
            place += run;
        }
        return place;
    }

    /** Past the bracket that closes the one at that place. */
    int bracketsEnd(int start, boolean inString) {
        int open = 0;
        int place = start;
        while (place < text.length()) {
            char c = charAt(place);
            if (c == '"' && inString && depth(place) == 0) {
                return place;
            }
            if (c == '"' || (c == '\'' && !Character.isLetterOrDigit(charAt(place - 1)))) {
                int closing = quotedEnd(place - backslashesBefore(place), place + 1);
                place = skip(closing, "\\");
                if (inString && charAt(place) == '"' && depth(place) == 0) {
                    return place;
                }
            } else if ("{[(".indexOf(c) >= 0) {
                open++;
            } else if ("}])".indexOf(c) >= 0 && --open == 0) {
                return place + 1;
            }
            place++;
        }
        return text.length();
    }

    /** The end of a value without quotes. In a list, a comma or a bracket ends it too. */
    int wordEnd(int start, boolean inList, boolean inString) {
        Matcher scheme = AUTH_SCHEME.matcher(text).region(start, text.length());
        int place = scheme.lookingAt() ? scheme.end() : start;
        while (!endsLine(place, inString)
                && !Character.isWhitespace(charAt(place))
                && (inList ? ",;}])" : "&").indexOf(charAt(place)) < 0) {
            if (charAt(place) == '(') {
                place = bracketsEnd(place, inString);
            } else {
                place++;
            }
        }
        return beforeSeparators(start, place);
    }

    /** The end of a command's argument that has no quotes. */
    int argumentEnd(int start) {
        int place = start;
        while (!endsLine(place, true) && !Character.isWhitespace(charAt(place))) {
            place++;
        }
        return place;
    }

    /** Whether the key at that place is a field of a printed object, as in Login(user=ann, password=two words). */
    boolean isFieldOfObject(int key) {
        if (" ,({[".indexOf(charAt(key - 1)) < 0) {
            return false;
        }
        int closed = 0;
        for (int place = key - 1; place >= Math.max(0, key - MAX_OBJECT_LENGTH) && charAt(place) != '\n'; place--) {
            if (")}]".indexOf(charAt(place)) >= 0) {
                closed++;
            } else if ("({[".indexOf(charAt(place)) >= 0 && closed-- == 0) {
                return isAt(FIRST_FIELD, place);
            }
        }
        return false;
    }

    /** The end of such a field's value, which may hold spaces: the next field, or the bracket that ends the object. */
    int fieldEnd(int start, boolean inString) {
        int place = start;
        while (!endsLine(place, inString) && !isAt(AFTER_FIELD, place)) {
            place = charAt(place) == '(' ? bracketsEnd(place, inString) : place + 1;
        }
        return beforeSeparators(start, place);
    }

    private int beforeSeparators(int start, int end) {
        int place = end;
        while (place > start && ",;".indexOf(charAt(place - 1)) >= 0) {
            place--;
        }
        return place;
    }

    private boolean isAt(Pattern pattern, int place) {
        return pattern.matcher(text).region(place, text.length()).lookingAt();
    }

    boolean isLastWord(int start, boolean inString) {
        int end = start;
        while (end - start < MAX_LOOKAHEAD && !endsLine(end, inString) && charAt(end) != ' ') {
            end++;
        }
        return charAt(end) != ' ';
    }

    /** The end of the line, and of the indented lines that belong to the key if its value starts below it. */
    int linesEnd(int key, int start, boolean inString) {
        if (text.startsWith("-----BEGIN", start)) {
            int last = text.indexOf("-----END", start);
            return last < 0 ? text.length() : lineEnd(last, inString);
        }
        int end = lineEnd(start, inString);
        if (!BLOCK_START.matcher(text).region(start, end).matches()) {
            return end;
        }
        int indent = 0;
        while (charAt(key - indent - 1) == ' ') {
            indent++;
        }
        for (int next = nextLine(end); next > end; next = nextLine(end)) {
            int first = skip(next, " \t");
            boolean item = first - next == indent && text.startsWith("- ", first);
            if (first - next <= indent && !item && !endsLine(first, inString)) {
                break;
            }
            end = lineEnd(first, inString);
        }
        return end;
    }

    /** The end of the row in "Failing row contains (...).", whose values may hold line breaks. */
    int failingRowEnd(int start, boolean inString) {
        int end = lineEnd(start, inString);
        while (!text.startsWith(").", end - 2) && nextLine(end) > end) {
            end = lineEnd(nextLine(end), inString);
        }
        return text.startsWith(").", end - 2) ? end - 2 : end;
    }

    /** The start of the tag that closes an XML element. */
    int elementEnd(int start, String name) {
        String closing = name + ">";
        int tag = -1;
        for (int place = start; place < text.length(); place++) {
            if (text.startsWith("</", place)) {
                tag = place;
            } else if (tag >= 0 && text.startsWith(closing, place)) {
                return tag;
            }
        }
        return text.length();
    }

    /** The @ before the host, where a password may hold @ and / unescaped; or the start, if there is no password. */
    int urlPasswordEnd(int start) {
        int lastAt = start;
        int place = start;
        for (; place < text.length(); place++) {
            char c = charAt(place);
            if (c == '@') {
                lastAt = place;
            } else if (Character.isWhitespace(c)
                    || (c == '"' && depth(place) == 0)
                    || (c == ':' && "/\\".indexOf(charAt(place + 1)) >= 0)) {
                return lastAt;
            }
        }
        return lastAt > start ? lastAt : place;
    }

    private int lineEnd(int start, boolean inString) {
        int place = start;
        while (!endsLine(place, inString)) {
            place++;
        }
        return place;
    }

    private boolean endsLine(int place, boolean inString) {
        char c = charAt(place);
        if (place >= text.length() || c == '\n' || c == '\r') {
            return true;
        }
        boolean escapedBreak = c == '\\' && (charAt(place + 1) == 'n' || charAt(place + 1) == 'r');
        return inString && (c == '"' || escapedBreak) && depth(place) == 0;
    }

    /** Past the line break at that place, or the same place if there is none. */
    private int nextLine(int end) {
        return switch (charAt(end)) {
            case '\n', '\r' -> end + 1;
            case '\\' -> end + 2;
            default -> end;
        };
    }
}
