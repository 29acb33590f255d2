package dev.aragonite.database.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One dialect's table, from a resource; {@code plain.txt} describes the format. */
final class Forms {
  private static final Map<String, Forms> LOADED = new ConcurrentHashMap<>();
  private static final Pattern LINE =
      Pattern.compile("(.+?)(?:\\(([\\w|, ]*)\\))?(?:: ([\\w|]+))? +-> *(.*)");
  private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();
  private static final String INCLUDE = "include ";

  private record Form(@Nullable List<Set<String>> operands, Set<String> result, String text) {
    boolean takes(List<Set<String>> given, Set<String> givenResult) {
      boolean takes = operands == null || operands.size() == given.size();
      for (int i = 0; takes && operands != null && i < given.size(); i++) {
        takes = !Collections.disjoint(operands.get(i), given.get(i));
      }
      return takes && (result.isEmpty() || !Collections.disjoint(result, givenResult));
    }
  }

  private final ListMultimap<String, Form> forms = ArrayListMultimap.create();

  private Forms(String name) {
    read(name);
  }

  static Forms named(String name) {
    return LOADED.computeIfAbsent(name, Forms::new);
  }

  /** The text of the first line that fits; null if none does, or if that line has no text. */
  @Nullable String find(String name, List<Set<String>> operands, Set<String> result) {
    for (Form form : forms.get(name)) {
      if (form.takes(operands, result)) {
        return form.text().isEmpty() ? null : form.text();
      }
    }
    return null;
  }

  private void read(String name) {
    try {
      for (String line :
          Resources.readLines(Resources.getResource(Forms.class, name + ".txt"), UTF_8)) {
        if (line.startsWith(INCLUDE)) {
          read(line.substring(INCLUDE.length()));
        } else if (!line.isBlank() && !line.startsWith("--")) {
          add(line);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw new IllegalStateException("Not a line of a dialect's table: " + line);
    }
    List<Set<String>> operands =
        parts.group(2) == null
            ? null
            : COMMAS.splitToStream(parts.group(2)).map(Forms::choices).toList();
    Form form =
        new Form(operands, choices(Objects.requireNonNullElse(parts.group(3), "")), parts.group(4));
    COMMAS.split(parts.group(1)).forEach(name -> forms.put(name, form));
  }

  private static Set<String> choices(String text) {
    return Set.copyOf(Splitter.on('|').omitEmptyStrings().splitToList(text));
  }
}
