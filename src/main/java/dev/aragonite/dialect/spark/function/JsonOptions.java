package dev.aragonite.dialect.spark.function;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.tree.Origin;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of the functions that read and write JSON. One that is not followed is refused. */
record JsonOptions(Map<String, String> values) {
  private static final Set<String> KNOWN =
      Set.of("dateformat", "timestampformat", "mode", "ignorenullfields");

  static JsonOptions of(Map<?, ?>[] given) {
    Map<String, String> values = new HashMap<>();
    for (Map<?, ?> options : given) {
      options.forEach(
          (name, value) -> {
            if (!KNOWN.contains(name.toString().toLowerCase(Locale.ROOT))) {
              throw ErrorClass.UNSUPPORTED_FEATURE
                  .at(Origin.NONE, "The option '" + name + "' for JSON")
                  .toException();
            }
            values.put(name.toString().toLowerCase(Locale.ROOT), String.valueOf(value));
          });
    }
    return new JsonOptions(values);
  }

  boolean is(String name, String value) {
    return value.equalsIgnoreCase(values.get(name));
  }

  /** The pattern given for a date or a timestamp. */
  @Nullable String pattern(Kind kind) {
    return values.get(kind == Kind.DATE ? "dateformat" : "timestampformat");
  }
}
