package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** {@code from_json}. A field that does not fit its type is NULL, unless the mode is FAILFAST. */
public record JsonReader(Invocation call, JsonOptions options) {
  private static final Set<String> NOT_FINITE =
      Set.of("NaN", "+INF", "-INF", "Infinity", "+Infinity", "-Infinity");

  public static @Nullable Object read(
      Invocation call, String text, String schema, Map<?, ?>... given) {
    JsonOptions options = JsonOptions.of(given);
    ValueType type = call.result();
    ObjectReader reader =
        JsonPaths.JSON
            .reader()
            .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .without(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS);
    try {
      boolean exact =
          schema.toLowerCase(Locale.ROOT).contains("dec")
              || schema.toLowerCase(Locale.ROOT).contains("numeric");
      JsonNode root =
          (exact ? reader.with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS) : reader)
              .readTree(text);
      boolean isSoleElement =
          root.isObject() && type.kind() == Kind.ARRAY && type.part(0).kind() == Kind.STRUCT;
      checkArgument(!root.isNull(), "from_json found only null");
      return new JsonReader(call, options)
          .value(isSoleElement ? JsonPaths.JSON.createArrayNode().add(root) : root, type);
    } catch (JsonProcessingException
        | IllegalArgumentException
        | ArithmeticException
        | DateTimeException e) {
      checkArgument(
          !options.is("mode", "FAILFAST"), "'%s' is not JSON of the type %s", text, schema);
      return type.kind() == Kind.STRUCT ? new Object[type.parts().size()] : null;
    }
  }

  private @Nullable Object value(JsonNode node, ValueType type) {
    if (node.isNull() || node.isMissingNode()) {
      return null;
    }
    Object value =
        switch (type.kind()) {
          case STRUCT ->
              node.isObject()
                  ? IntStream.range(0, type.parts().size())
                      .mapToObj(i -> field(node.path(type.names().get(i)), type.part(i)))
                      .toArray()
                  : null;
          case ARRAY ->
              node.isArray()
                  ? Lists.newArrayList(node).stream()
                      .map(element -> value(element, type.part(0)))
                      .toList()
                  : null;
          case MAP -> node.isObject() ? map(node, type) : null;
          case STRING -> JsonPaths.textOf(node);
          case BOOLEAN -> node.isBoolean() ? node.asBoolean() : null;
          case BINARY -> node.isTextual() ? Base64.getDecoder().decode(node.asText()) : null;
          case FLOAT, DOUBLE ->
              node.isNumber()
                  ? node.numberValue()
                  : NOT_FINITE.contains(node.asText()) ? text(node, type) : null;
          case DECIMAL ->
              node.isNumber() || node.isTextual()
                  ? new BigDecimal(node.asText().replace(",", ""))
                  : null;
          case TIMESTAMP ->
              node.isIntegralNumber()
                  ? Datetimes.fromEpoch(call, node.decimalValue(), 0)
                  : text(node, type);
          default ->
              !type.kind().isIntegral()
                  ? text(node, type)
                  : node.isIntegralNumber() ? node.decimalValue() : null;
        };
    checkArgument(value != null, "%s does not fit its type", node);
    return Forms.stored(value, type);
  }

  private @Nullable Object field(JsonNode node, ValueType type) {
    try {
      return value(node, type);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      if (options.is("mode", "FAILFAST")) {
        throw e;
      }
      return null;
    }
  }

  private Map<?, ?> map(JsonNode object, ValueType type) {
    if (type.part(0).kind() != Kind.STRING) {
      throw ErrorClass.INVALID_CALL
          .at(Origin.NONE, "from_json", "reads only maps whose keys are strings")
          .toException();
    }
    return Entries.fromPairs(
        object.properties().stream()
            .map(entry -> Arrays.asList(entry.getKey(), value(entry.getValue(), type.part(1))))
            .toList());
  }

  private @Nullable Object text(JsonNode node, ValueType type) {
    String pattern =
        type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP
            ? options.pattern(type.kind())
            : null;
    if (!node.isTextual()) {
      return null;
    } else if (pattern == null) {
      return Casts.convert(node.asText(), ValueType.of(SqlTypeName.VARCHAR), type, call, false);
    }
    LocalDateTime time = DatetimePatterns.parse(call, node.asText(), pattern);
    return type.kind() == Kind.DATE ? time.toLocalDate() : time;
  }
}
