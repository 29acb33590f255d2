package dev.aragonite.cli.output;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Keeps a spreadsheet from running text as a formula, by an apostrophe before it. */
public final class Formulas {
  /** The four signs have full-width forms too, and some spreadsheets skip blanks before them. */
  private static final Pattern START = Pattern.compile("[\\t\\r]|\\s*+[-=+@－＝＋＠]");

  private Formulas() {}

  /** Starts a CSV result. Numbers and intervals are not a user's text, and keep their signs. */
  public static RowWriter safeCsv(RelDataType rowType, Consumer<String> sink) {
    RowWriter csv =
        RowFormat.CSV.open(Lists.transform(rowType.getFieldNames(), Formulas::disarm), sink);
    return row -> {
      List<@Nullable Object> safe = new ArrayList<>(row);
      for (int i = 0; i < safe.size(); i++) {
        if (safe.get(i) instanceof String text
            && !SqlTypeUtil.isInterval(rowType.getFieldList().get(i).getType())) {
          safe.set(i, disarm(text));
        }
      }
      csv.write(safe);
    };
  }

  private static String disarm(String text) {
    return START.matcher(text).lookingAt() ? "'" + text : text;
  }
}
