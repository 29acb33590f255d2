package dev.aragonite.engine.formula;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexUnknownAs;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Sarg;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** An IN list as a hash set, which Calcite would write as a comparison for each value. */
final class ValueSet {
  private static final Set<SqlTypeName> HASHABLE =
      EnumSet.of(
          SqlTypeName.TINYINT,
          SqlTypeName.SMALLINT,
          SqlTypeName.INTEGER,
          SqlTypeName.BIGINT,
          SqlTypeName.CHAR,
          SqlTypeName.VARCHAR,
          SqlTypeName.DATE,
          SqlTypeName.TIMESTAMP);

  private ValueSet() {}

  /** A lookup that means what a SEARCH does, or null if it is not a search for such values. */
  static @Nullable Formula lookup(RexCall search, Formula sought) {
    RelDataType type = search.getOperands().get(0).getType();
    RexLiteral argument = (RexLiteral) search.getOperands().get(1);
    Sarg<?> sarg = requireNonNull(argument.getValueAs(Sarg.class));
    boolean among = sarg.isPoints();
    if (!(among || sarg.isComplementedPoints())
        || !HASHABLE.contains(type.getSqlTypeName())
        || !HASHABLE.contains(argument.getType().getSqlTypeName())
        || type.getFamily() != argument.getType().getFamily()) {
      return null;
    }
    Set<Object> values = new HashSet<>();
    for (Range<?> point : (among ? sarg : sarg.negate()).rangeSet.asRanges()) {
      values.add(key(point.lowerEndpoint()));
    }
    Boolean ofNull = sarg.nullAs == RexUnknownAs.UNKNOWN ? null : sarg.nullAs.toBoolean();
    return frame -> {
      Object value = frame.valueOf(sought);
      return value == null ? ofNull : Boolean.valueOf(values.contains(key(value)) == among);
    };
  }

  private static Object key(Object value) {
    if (value instanceof Number number) {
      return number.longValue();
    } else if (value instanceof NlsString text) {
      return text.getValue();
    } else if (value instanceof DateString date) {
      return (long) date.getDaysSinceEpoch();
    }
    return value instanceof TimestampString time
        ? (Object) time.getMillisSinceEpoch()
        : value.toString();
  }
}
