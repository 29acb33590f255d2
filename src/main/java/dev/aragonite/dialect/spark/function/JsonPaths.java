package dev.aragonite.dialect.spark.function;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.NestedTypes;
import dev.aragonite.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Takes parts out of JSON text. What is not JSON gives NULL. */
public final class JsonPaths {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  private static final Pattern STEP =
      Pattern.compile(
          "\\G(?:\\[(?<index>\\d{1,9}|\\*)]|\\.\\s*(?<name>[^.\\[]+)|\\['(?<quoted>[^']+)'])");
  private static final Object ALL = new Object();

  private JsonPaths() {}

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  public static @Nullable Integer arrayLength(String text) {
    return parse(text) instanceof ArrayNode array ? array.size() : null;
  }

  public static @Nullable List<String> keys(String text) {
    return parse(text) instanceof ObjectNode object
        ? Lists.newArrayList(object.fieldNames())
        : null;
  }

  public static @Nullable String get(String text, String path) {
    List<Object> steps = new ArrayList<>();
    Matcher step = STEP.matcher(path);
    int end = path.startsWith("$") ? 1 : -1;
    while (end > 0 && step.region(end, path.length()).lookingAt()) {
      String index = step.group("index");
      steps.add(
          index == null
              ? Objects.requireNonNullElse(step.group("name"), step.group("quoted"))
              : index.equals("*") ? ALL : Integer.valueOf(index));
      end = step.end();
    }
    List<JsonNode> found = new ArrayList<>();
    if (end == path.length()) {
      follow(parse(text), steps, false, found);
    }
    if (found.isEmpty()) {
      return null;
    }
    // Under a wildcard, even a single string keeps its quotes.
    return found.get(0).isTextual() && !steps.contains(ALL)
        ? found.get(0).asText()
        : found.get(0).toString();
  }

  /**
   * A wildcard gathers its matches in an array, though the outermost gives a single one as it is.
   */
  private static void follow(
      JsonNode node, List<Object> steps, boolean inner, List<JsonNode> found) {
    if (node.isMissingNode()) {
      return;
    } else if (steps.isEmpty()) {
      found.add(node);
    } else if (steps.get(0) instanceof Integer index) {
      follow(
          node.path(index),
          Util.skip(steps),
          inner || (steps.size() > 1 && steps.get(1) == ALL),
          found);
    } else if (steps.get(0) instanceof String name) {
      if (node.hasNonNull(name)) {
        follow(node.get(name), Util.skip(steps), inner, found);
      }
    } else if (node.isArray()) {
      boolean flattens = steps.size() > 1 && steps.get(1) == ALL;
      List<JsonNode> matches = new ArrayList<>();
      node.forEach(element -> follow(element, Util.skip(steps, flattens ? 2 : 1), true, matches));
      if (matches.size() == 1 && !inner && !flattens) {
        found.addAll(matches);
      } else if (!matches.isEmpty()) {
        ArrayNode array = JSON.createArrayNode();
        matches.forEach(match -> add(array, match, flattens && steps.size() == 2));
        found.add(array);
      }
    }
  }

  private static void add(ArrayNode array, JsonNode value, boolean flat) {
    if (flat && value.isArray()) {
      value.forEach(element -> add(array, element, true));
    } else {
      array.add(value);
    }
  }

  /** The one row of {@code json_tuple}, as an array of a struct. */
  public static Expression tuple(CallSite site) {
    int count = site.operands().size() - 1;
    RelDataType text = site.types().withNullability(Kind.STRING.type(site.types()), true);
    RelDataType row =
        NestedTypes.of(
            Kind.STRUCT,
            Collections.nCopies(count, text),
            IntStream.range(0, count).mapToObj(i -> "c" + i).toList(),
            site.types());
    return site.run(
        JsonPaths.class, "fields", Builtins.arrayOf(row, false, site.types()), site.operands());
  }

  public static List<?> fields(@Nullable String text, @Nullable String... names) {
    JsonNode object = parse(text == null ? "" : text);
    return Collections.singletonList(
        Stream.of(names)
            .map(name -> name != null && object.hasNonNull(name) ? textOf(object.get(name)) : null)
            .toArray());
  }

  static String textOf(JsonNode value) {
    return value.isTextual() ? value.asText() : value.toString();
  }
}
