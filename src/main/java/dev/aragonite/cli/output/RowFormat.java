package dev.aragonite.cli.output;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** How rows are printed. */
public enum RowFormat {
  TABLE,
  CSV,
  /** JSON Lines: one object for each row. */
  JSON;

  /** Starts a result. The sink is given whole lines. */
  public RowWriter open(List<String> columns, Consumer<String> sink) {
    return switch (this) {
      case TABLE -> new TableWriter(columns, sink);
      case CSV -> csv(columns, sink);
      case JSON -> jsonLines(columns, sink);
    };
  }

  private static RowWriter csv(List<String> columns, Consumer<String> sink) {
    RowWriter writer =
        row ->
            sink.accept(
                row.stream().map(RowFormat::csvField).collect(Collectors.joining(",", "", "\n")));
    writer.write(new ArrayList<>(columns));
    return writer;
  }

  /** As in PostgreSQL's COPY, NULL is an empty field and the empty string is quoted. */
  private static String csvField(@Nullable Object value) {
    if (value == null) {
      return "";
    }
    return value.equals("") ? "\"\"" : StringEscapeUtils.escapeCsv(Values.text(value));
  }

  private static RowWriter jsonLines(List<String> columns, Consumer<String> sink) {
    // A repeated key would hide a column from most readers.
    List<String> keys = SqlValidatorUtil.uniquify(columns, true);
    return row -> {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        fields.put(keys.get(i), row.get(i));
      }
      sink.accept(Json.of(fields) + "\n");
    };
  }
}
