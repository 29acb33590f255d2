package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.aragonite.calcite.typing.ParsedWords;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.NestedTypes;
import dev.aragonite.dialect.parser.Dialects;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.Types;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;

/** Types the functions whose result is given as text, such as {@code 'a INT, b ARRAY<STRING>'}. */
public final class Schemas {
  private Schemas() {}

  public static Expression fromJson(CallSite site) {
    RelDataType type = read(site, 1);
    if (!Kind.of(type).isNested() && Kind.of(type) != Kind.VARIANT) {
      throw site.invalid("takes the schema of a struct, an array or a map");
    }
    return site.run(
        Kind.of(type) == Kind.VARIANT ? null : JsonReader.class, "read", type, site.operands());
  }

  /** For a function that is only checked. */
  public static Expression second(CallSite site) {
    return site.run(null, "", read(site, 1), site.operands());
  }

  public static Expression third(CallSite site) {
    return site.run(null, "", read(site, 2), site.operands());
  }

  private static RelDataType read(CallSite site, int position) {
    String text = String.valueOf(site.constant(position));
    for (String type : List.of(text, "struct<" + text + ">")) {
      try {
        return withNullableParts(
            site.type(
                new SyntaxOperand(
                    site.call().origin(),
                    ParsedWords.of(Dialects.SPARK.parseType(type)),
                    site.types())),
            site.types());
      } catch (AnalysisException e) {
        // It may be a list of columns.
      }
    }
    throw site.invalid("takes a type or a list of columns, not '" + text + "'");
  }

  private static RelDataType withNullableParts(RelDataType type, Types types) {
    Kind kind = Kind.of(type);
    List<RelDataType> parts =
        NestedTypes.partsOf(type).stream().map(part -> withNullableParts(part, types)).toList();
    return types.withNullability(
        kind.isNested()
            ? NestedTypes.of(kind, parts, NestedTypes.namesOf(type), types)
            : kind == Kind.STRING || kind == Kind.TIMESTAMP ? kind.type(types) : type,
        true);
  }

  /** {@code schema_of_json}. */
  public static String ofJson(String text, Map<?, ?>... options) {
    JsonOptions.of(options);
    JsonNode value = JsonPaths.parse(text);
    checkArgument(!value.isMissingNode(), "'%s' is not JSON", text);
    return common(List.of(value));
  }

  /** The type that takes all the values; a string takes anything. */
  private static String common(List<JsonNode> all) {
    List<JsonNode> values =
        all.stream().filter(value -> !value.isNull() && !value.isMissingNode()).toList();
    if (values.isEmpty()) {
      return "STRING";
    } else if (values.stream().allMatch(JsonNode::isArray)) {
      return "ARRAY<" + common(Lists.newArrayList(Iterables.concat(values))) + ">";
    } else if (values.stream().allMatch(JsonNode::isObject)) {
      return values.stream()
          .flatMap(value -> Streams.stream(value.fieldNames()))
          .distinct()
          .sorted()
          .map(
              name ->
                  (name.matches("[A-Za-z_]\\w*") ? name : "`" + name.replace("`", "``") + "`")
                      + ": "
                      + common(Lists.transform(values, value -> value.path(name))))
          .collect(Collectors.joining(", ", "STRUCT<", ">"));
    } else if (values.stream().allMatch(JsonNode::isIntegralNumber)) {
      int digits =
          values.stream()
              .mapToInt(value -> value.canConvertToLong() ? 0 : value.decimalValue().precision())
              .max()
              .orElse(0);
      return digits == 0
          ? "BIGINT"
          : digits > 38
              ? "DOUBLE"
              : "DECIMAL(" + Math.max(digits, values.size() > 1 ? 20 : 0) + ",0)";
    }
    return values.stream().allMatch(JsonNode::isNumber)
        ? "DOUBLE"
        : values.stream().allMatch(JsonNode::isBoolean) ? "BOOLEAN" : "STRING";
  }
}
