package dev.aragonite.session;

import com.google.common.collect.ImmutableMap;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What SET and USE have set. One that would change a meaning in a way not followed is refused. */
final class SessionSettings {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(?:(?:hivevar|hiveconf|spark|sparkconf):)?([\\w.]+)}");
  private static final String PLAIN_STRINGS = "standard_conforming_strings";
  private static final String UTC = "(etc/)?(utc|gmt|z)|[+-]?00?(:00)?";

  /**
   * The first pattern that matches a setting's name has the values that leave every result as it
   * is. A name that none matches may have any value.
   */
  private static final Map<String, String> FOLLOWED =
      ImmutableMap.<String, String>builder()
          .put("timezone|spark\\.sql\\.session\\.timezone", UTC)
          .put("datestyle", "iso(, ?mdy)?")
          .put("intervalstyle", "postgres")
          .put("bytea_output", "hex")
          .put("extra_float_digits", "[1-3]")
          .put("array_nulls|standard_conforming_strings", "on|true")
          .put("transform_null_equals", "off|false")
          .put("client_encoding", "utf-?8|unicode|sql_ascii")
          .put(
              "spark\\.sql\\.(ansi\\.enabled|(order|group)by(ordinal|aliases)|crossjoin\\.enabled)",
              "true")
          .put("spark\\.sql\\.(casesensitive|legacy\\.(?!timeparserpolicy|sizeofnull).*)", "false")
          .put("spark\\.sql\\.storeassignmentpolicy", "ansi")
          .put("spark\\.sql\\.legacy\\.timeparserpolicy", "corrected|exception")
          .put("spark\\.sql\\.sources\\.partitionoverwritemode", "static")
          .put(
              "spark\\.sql\\.(adaptive|autobroadcast|broadcast|bucket|cbo|codegen|exchange|execution|files|hive"
                  + "|inmemory|join|optimizer|orc|parquet|planchange|shuffle|sources|statistics|ui|warehouse).*",
              ".*")
          .put("spark\\.sql\\..*", "(?!)")
          .buildOrThrow();

  /**
   * The state.
   *
   * @param base the connection's schema when the path was set; a change of that overrides the path
   * @param unfollowed the settings that were only pretended
   */
  private record State(
      @Nullable List<List<String>> path,
      List<String> base,
      Map<String, String> variables,
      Set<String> unfollowed) {}

  private static final State INITIAL = new State(null, List.of(), Map.of(), Set.of());

  private final Journal journal;
  private volatile State state = INITIAL;
  volatile boolean createsApart;

  SessionSettings(Journal journal) {
    this.journal = journal;
  }

  boolean hasEmptyPath() {
    return List.of().equals(state.path());
  }

  /** Whether an old setting gives the statement's backslashes a meaning that the lexer does not. */
  boolean changesStringsOf(SqlNode statement, String sql) {
    return state.unfollowed().contains(PLAIN_STRINGS)
        && statement.isA(SqlKind.DML)
        && sql.contains("\\");
  }

  void reset() {
    state = INITIAL;
  }

  /** The schemas in which a name is looked for, the root last. */
  List<List<String>> searchPath(List<String> connections, String dialects) {
    State now = state;
    List<List<String>> path =
        now.path() != null && now.base().equals(connections)
            ? now.path()
            : connections.isEmpty() || createsApart
                ? List.of(List.of(dialects), connections)
                : List.of(connections);
    return Nodes.concat(path, List.of(List.of()));
  }

  String substitute(String sql) {
    Map<String, String> variables = state.variables();
    return variables.isEmpty()
        ? sql
        : VARIABLE
            .matcher(sql)
            .replaceAll(
                name ->
                    Matcher.quoteReplacement(variables.getOrDefault(name.group(1), name.group())));
  }

  void use(ObjectName name, Step step) {
    CalciteSchema schema = step.reader().schema(step.reader().withoutCatalog(name.parts()));
    if (schema == null
        && !name.toString().equalsIgnoreCase(step.session().conventions().catalog())) {
      throw step.noSchema(name);
    } else if (schema != null) {
      change(
          new State(
              List.of(schema.path(null)),
              step.host().defaultSchema(),
              state.variables(),
              state.unfollowed()),
          false);
    }
  }

  void set(Action.Setting setting, Step step) {
    String name = setting.name().toLowerCase(Locale.ROOT);
    List<String> values = setting.values();
    State old = state;
    if (name.equals(Action.Setting.ALL)) {
      change(
          step.bindsEarly() ? INITIAL : new State(old.path(), old.base(), Map.of(), Set.of()),
          false);
    } else if (name.equals(Action.Setting.SEARCH_PATH)) {
      List<List<String>> path =
          values.stream().filter(schema -> !schema.isEmpty()).map(List::of).toList();
      change(
          new State(
              values.isEmpty() ? null : path,
              step.host().defaultSchema(),
              old.variables(),
              old.unfollowed()),
          setting.isLocal());
    } else {
      String value = String.join(", ", values);
      Set<String> unfollowed = new TreeSet<>(old.unfollowed());
      unfollowed.remove(name);
      if (!values.isEmpty() && !isFollowed(name, value)) {
        step.refuse(
            Origin.NONE,
            "This value of " + setting.name(),
            "Statements would keep their default meaning");
        unfollowed.add(name);
      }
      Map<String, String> variables = new HashMap<>(old.variables());
      if (!step.bindsEarly()) {
        variables.compute(
            setting.name().replaceFirst("^hive(var|conf):", ""),
            (same, was) -> values.isEmpty() ? null : value);
      }
      change(new State(old.path(), old.base(), variables, unfollowed), setting.isLocal());
    }
  }

  private static boolean isFollowed(String name, String value) {
    return FOLLOWED.entrySet().stream()
        .filter(setting -> name.matches(setting.getKey()))
        .findFirst()
        .map(setting -> value.toLowerCase(Locale.ROOT).matches("(?s)" + setting.getValue()))
        .orElse(true);
  }

  private void change(State next, boolean isLocal) {
    State old = state;
    journal.change(() -> state = next, () -> state = old);
    if (isLocal) {
      journal.atEndOfTransaction(() -> state = old);
    }
  }

  /** Refuses to run anything under a setting that was only pretended. */
  void checkFollowed() {
    if (!Set.of(PLAIN_STRINGS).containsAll(state.unfollowed())) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "The value of " + String.join(" and ", state.unfollowed()))
          .toException();
    }
  }
}
