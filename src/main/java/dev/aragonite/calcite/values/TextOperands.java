package dev.aragonite.calcite.values;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.aragonite.calcite.compat.CalciteConstants;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Refuses operands that Calcite's checks let through, but for which its functions have no code. */
final class TextOperands {
  /**
   * A letter for each operand, of which the last goes for the rest too: T for text, B for anything
   * but bytes, S for bytes just if the first operand is, K for anything but ANY, and a dot for
   * anything.
   */
  private static final Map<String, String> FORMS = new HashMap<>();

  static {
    define("T", "RLIKE REGEXP REGEXP_LIKE REGEXP_CONTAINS REGEXP_EXTRACT_ALL STRING_TO_ARRAY");
    define("T", "TO_DATE TO_TIMESTAMP PARSE_DATE PARSE_TIME PARSE_DATETIME PARSE_TIMESTAMP");
    define("TT.", "JSON_EXISTS JSON_VALUE JSON_QUERY SPLIT_PART");
    define("T.", "FORMAT_DATE FORMAT_TIME FORMAT_DATETIME FORMAT_TIMESTAMP");
    define(".T", "TO_CHAR CAST SAFE_CAST TRY_CAST");
    define("B", "CONCAT CONCAT_WS REGEXP_EXTRACT REGEXP_SUBSTR REGEXP_INSTR REGEXP_REPLACE");
    define("K.S", "LPAD RPAD");
    define("K", "& ^ BITAND BITOR BITXOR");
  }

  private TextOperands() {}

  private static void define(String form, String functions) {
    Splitter.on(' ').split(functions).forEach(name -> FORMS.put(name, form));
  }

  /** Refuses a call whose function cannot run on operands of its types. */
  static void check(RexCall call) {
    SqlOperator operator = call.getOperator();
    String form = formOf(operator, call.operandCount());
    if (form == null || !CalciteConstants.contains(operator)) {
      return;
    }
    List<RelDataType> types = RexUtil.types(call.getOperands());
    for (int i = 0; i < types.size(); i++) {
      RelDataType type = types.get(i);
      char letter = form.charAt(Math.min(i, form.length() - 1));
      boolean fits =
          switch (letter) {
            case 'T' -> SqlTypeUtil.isCharacter(type);
            case 'B' -> !holdsBytes(type);
            case 'S' -> holdsBytes(type) == holdsBytes(types.get(0));
            default -> true;
          };
      if (type.getSqlTypeName() == SqlTypeName.ANY
          ? letter == 'K'
          : !fits && !SqlTypeUtil.isNull(type)) {
        throw ErrorClass.NO_MATCHING_SIGNATURE
            .at(Origin.NONE, operator.getName(), Joiner.on(", ").join(types))
            .toException();
      }
    }
  }

  private static @Nullable String formOf(SqlOperator operator, int operands) {
    if (operator == SqlLibraryOperators.CONCAT_WS_POSTGRESQL) {
      return "T.";
    }
    return operator == SqlLibraryOperators.CONTAINS_SUBSTR && operands == 3
        ? "T."
        : FORMS.get(operator.getName());
  }

  private static boolean holdsBytes(RelDataType type) {
    RelDataType element = type.getComponentType();
    return SqlTypeUtil.isBinary(element == null ? type : element);
  }
}
