package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Joiner;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/** {@code to_json}. */
public record JsonWriter(Invocation call, JsonOptions options, JsonGenerator out) {
  public static StringWriter write(Invocation call, Object value, Map<?, ?>... options)
      throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JsonPaths.JSON.createGenerator(text)) {
      new JsonWriter(call, JsonOptions.of(options), out).value(value, call.operand(0));
    }
    return text;
  }

  private void value(@Nullable Object value, ValueType type) throws IOException {
    if (value == null) {
      out.writeNull();
      return;
    }
    switch (type.kind()) {
      case ARRAY -> {
        out.writeStartArray();
        for (Object element : (List<?>) value) {
          value(element, type.part(0));
        }
        out.writeEndArray();
      }
      case MAP -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          out.writeFieldName(key(entry.getKey(), type.part(0)));
          value(entry.getValue(), type.part(1));
        }
        out.writeEndObject();
      }
      case STRUCT -> struct(Forms.fields(value), type);
      case DATE ->
          time(
              ((Number) value).longValue() * DateTimeUtils.MILLIS_PER_DAY, Kind.DATE, "yyyy-MM-dd");
      case TIMESTAMP ->
          time(((Number) value).longValue(), Kind.TIMESTAMP, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
      case BINARY -> out.writeBinary(((ByteString) value).getBytes());
      case TIME, YM, DT -> out.writeString(Casts.text(value, type));
      case VARIANT, OTHER ->
          throw new IllegalArgumentException("to_json cannot write " + TypeNames.of(type));
      default -> out.writeObject(value);
    }
  }

  /** Spark writes a key in the form that it holds it in, such as a date's number. */
  private static String key(Object key, ValueType type) {
    if (type.kind() == Kind.STRUCT
        && type.parts().stream()
            .allMatch(part -> part.kind().isNumeric() || part.kind() == Kind.STRING)) {
      return "[" + Joiner.on(',').useForNull("null").join(Forms.fields(key)) + "]";
    }
    checkArgument(
        type.kind().compareTo(Kind.STRING) <= 0 || type.kind() == Kind.DATE,
        "to_json cannot write a key of %s",
        TypeNames.of(type));
    return key.toString();
  }

  private void struct(List<?> fields, ValueType type) throws IOException {
    out.writeStartObject();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i) != null || options.is("ignorenullfields", "false")) {
        out.writeFieldName(type.names().get(i));
        value(fields.get(i), type.part(i));
      }
    }
    out.writeEndObject();
  }

  private void time(long millis, Kind kind, String usual) throws IOException {
    out.writeString(
        DatetimePatterns.format(
            call,
            Forms.timestamp(millis),
            Objects.requireNonNullElse(options.pattern(kind), usual)));
  }
}
