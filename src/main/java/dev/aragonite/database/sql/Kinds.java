package dev.aragonite.database.sql;

import dev.aragonite.calcite.map.ImplicitCasts;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;

/** The words by which a dialect's table says which operands a form takes. */
final class Kinds {
  private Kinds() {}

  static Set<String> of(RelDataType type) {
    SqlTypeName name = type.getSqlTypeName();
    String groups =
        switch (name) {
          case TINYINT, SMALLINT, INTEGER, BIGINT -> "any number exact int";
          case DECIMAL -> "any number exact";
          case REAL -> "any number approximate";
          case FLOAT, DOUBLE -> "any number approximate double";
          case CHAR -> "any text";
          case VARCHAR -> type.getPrecision() < 0 ? "any text unbounded" : "any text";
          case BINARY, VARBINARY -> type.getPrecision() < 0 ? "any bytes blob" : "any bytes";
          case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> "any zoned";
          case INTERVAL_YEAR, INTERVAL_YEAR_MONTH, INTERVAL_MONTH -> "any interval months";
          case INTERVAL_DAY, INTERVAL_DAY_HOUR, INTERVAL_DAY_MINUTE, INTERVAL_DAY_SECOND ->
              "any interval millis days";
          case BOOLEAN, DATE, TIME, TIMESTAMP, UUID, NULL, ARRAY -> "any";
          case ANY -> "opaque";
          default -> SqlTypeName.DAY_INTERVAL_TYPES.contains(name) ? "any interval millis" : "none";
        };
    Set<String> kinds = new HashSet<>();
    Collections.addAll(kinds, groups.split(" ", -1));
    kinds.add(name.name().toLowerCase(Locale.ROOT));
    return kinds;
  }

  static Set<String> of(RexNode value) {
    Set<String> kinds = of(value.getType());
    if (ImplicitCasts.strip(value) instanceof RexLiteral literal) {
      kinds.add("literal");
      if (literal.getValue() instanceof Enum<?> symbol) {
        kinds.add(symbol.name());
      } else if (literal.getValue() instanceof BigDecimal number && number.signum() >= 0) {
        Collections.addAll(kinds, "natural", number.signum() > 0 ? "positive" : "zero");
      } else if (literal.getValue() instanceof NlsString text) {
        kinds.add(text.getValue().contains("\\") ? "backslashed" : "simple");
        kinds.add(text.getValue().length() == 1 ? "letter" : "word");
      }
    }
    return kinds;
  }
}
